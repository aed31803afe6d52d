; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer int[1] 2
; arg_in: 1 int 4
; !*/
; Each turn has new memory, so the turn before keeps its value.

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %turns) {
entry:
  br label %loop
loop:
  %previous = phi ptr [ null, %entry ], [ %fresh, %loop ]
  %turn = phi i32 [ 0, %entry ], [ %next, %loop ]
  %fresh = alloca i32
  store i32 %turn, ptr %fresh
  %next = add i32 %turn, 1
  %again = icmp ult i32 %next, %turns
  br i1 %again, label %loop, label %done
done:
  %kept = load i32, ptr %previous
  store i32 %kept, ptr addrspace(1) %out
  ret void
}
