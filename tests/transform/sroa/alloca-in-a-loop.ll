; /*!
; [test]
; kernel_name: k
; global_size: 2
; arg_in: 0 buffer int[2] 3 4
; arg_out: 0 buffer int[2] 3 6
; !*/

; No address outlives its turn, so one variable does for all of them. Its count is a constant.

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %data) {
entry:
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %own = getelementptr i32, ptr addrspace(1) %data, i64 %id
  %x = load i32, ptr addrspace(1) %own
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %result, %loop ]
  %cells = alloca i32, i32 4
  %cell = getelementptr i32, ptr %cells, i32 %i
  store i32 %i, ptr %cell
  %back = load i32, ptr %cell
  %result = add i32 %sum, %back
  %i.next = add i32 %i, 1
  %more = icmp ult i32 %i.next, %x
  br i1 %more, label %loop, label %done
done:
  store i32 %result, ptr addrspace(1) %own
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
