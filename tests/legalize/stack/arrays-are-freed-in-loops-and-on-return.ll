; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer int[1] 1200
; arg_in: 1 int 50
; [test]
; kernel_name: k
; global_size: 1
; name: an array that is too long
; arg_in: 0 buffer int[1] 7
; arg_out: 0 buffer int[1] 7
; arg_in: 1 int 1073741825
; !*/
; 200 turns of four frames would take 160 KB if nothing were freed.
; prints: pointee: stack overflow in `k`
target triple = "spir64"

define internal i32 @nested(i32 %depth, i32 %length) {
  %own = alloca i32, i32 %length
  store volatile i32 %depth, ptr %own
  %is.last = icmp eq i32 %depth, 0
  br i1 %is.last, label %done, label %deeper
deeper:
  %next = sub i32 %depth, 1
  %first = call i32 @nested(i32 0, i32 %length)
  %second = call i32 @nested(i32 %next, i32 %length)
  br label %done
done:
  %inner = phi i32 [ 0, %0 ], [ %second, %deeper ]
  %kept = load volatile i32, ptr %own
  %sum = add i32 %inner, %kept
  ret i32 %sum
}

define spir_kernel void @k(ptr addrspace(1) %out, i32 %length) {
entry:
  br label %loop
loop:
  %turn = phi i32 [ 0, %entry ], [ %next, %loop ]
  %total = phi i32 [ 0, %entry ], [ %more, %loop ]
  %mark = call ptr @llvm.stacksave.p0()
  %scratch = alloca i32, i32 %length
  %found = call i32 @nested(i32 3, i32 %length)
  store volatile i32 %found, ptr %scratch
  %again = load volatile i32, ptr %scratch
  call void @llvm.stackrestore.p0(ptr %mark)
  %more = add i32 %total, %again
  %next = add i32 %turn, 1
  %goes.on = icmp ult i32 %next, 200
  br i1 %goes.on, label %loop, label %done
done:
  store i32 %more, ptr addrspace(1) %out
  ret void
}

declare ptr @llvm.stacksave.p0()
declare void @llvm.stackrestore.p0(ptr)
