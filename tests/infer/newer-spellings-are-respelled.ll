; What LLVM 14 lacks is dropped or spelled in its way, and every name and number stays.
; targets: opencl
; emit: typed-llvm
; check: %literal.1 = type { %literal.1*, i64 }
; check: define i32 @f(i32* nocapture noundef %0, i32 %1)
; check: %same = getelementptr i32, i32* %0, i32 0
; check: %3 = load i32, i32* %same
; check: %4 = or i32 %3, %1
; check: call void @llvm.memset.p0i8.i64(i8* %typed.{{\d+}}, i8 0, i64 4, i1 false)
; check: call double @tan(double
; check: phi i32 [ %4, %2 ], [ %4, %2 ]
; check-not: lifetime

@ring = global { ptr, i64 } { ptr @ring, i64 0 }

define i32 @f(ptr captures(none) noundef dead_on_unwind %0, i32 range(i32 0, 8) %1) memory(argmem: readwrite) {
  %local = alloca i32
  call void @llvm.lifetime.start.p0(ptr %local)
  %same = getelementptr nuw i8, ptr %0, i64 0
  %3 = load i32, ptr %same
  %4 = or disjoint i32 %3, %1
  call void @llvm.memset.inline.p0.i64(ptr %local, i8 0, i64 4, i1 false)
  %slope = call double @llvm.tan.f64(double 1.0)
  %order = call i32 @llvm.scmp.i32.i32(i32 %3, i32 %1)
  switch i32 %order, label %end [ i32 0, label %end ]

end:
  %last = phi i32 [ %4, %2 ], [ %4, %2 ]
  ret i32 %last
}

declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.memset.inline.p0.i64(ptr, i8, i64, i1)
declare double @llvm.tan.f64(double)
declare i32 @llvm.scmp.i32.i32(i32, i32)
