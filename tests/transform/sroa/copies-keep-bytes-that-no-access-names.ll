; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_in: 0 buffer int[7] 1 2 3 0 0 0 0
; arg_out: 0 buffer int[7] 1 2 3 1 9 3 16843012
; !*/

; `%through` is copied in and out, and only its middle is ever stored. `%filled` is read in two pieces.

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %data) {
  %through = alloca [3 x i32]
  %filled = alloca [3 x i32]
  call void @llvm.memcpy.p0.p1.i64(ptr align 4 %through, ptr addrspace(1) align 4 %data, i64 12, i1 false)
  %middle = getelementptr i8, ptr %through, i64 4
  store i32 9, ptr %middle
  %copy = getelementptr i32, ptr addrspace(1) %data, i64 3
  call void @llvm.memcpy.p1.p0.i64(ptr addrspace(1) align 4 %copy, ptr align 4 %through, i64 12, i1 false)

  call void @llvm.memset.p0.i64(ptr align 4 %filled, i8 1, i64 12, i1 false)
  %end = getelementptr i8, ptr %filled, i64 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %filled, ptr align 4 %through, i64 4, i1 false)
  %a = load i32, ptr %filled
  %b = load i32, ptr %end
  %thrice = mul i32 %a, 3
  %result = add i32 %thrice, %b
  %own = getelementptr i32, ptr addrspace(1) %data, i64 6
  store i32 %result, ptr addrspace(1) %own
  ret void
}

declare void @llvm.memcpy.p0.p1.i64(ptr, ptr addrspace(1), i64, i1)
declare void @llvm.memcpy.p1.p0.i64(ptr addrspace(1), ptr, i64, i1)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
