; Each turn passes a copy of the struct, and one local serves them all.
; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_in: 0 buffer int[2] 3 5
; arg_out: 0 buffer int[2] 18 5
; !*/

target triple = "nvptx64-nvidia-cuda"

define internal i32 @bump(ptr byval({ i32, i32 }) align 4 %pair) noinline {
  %field = getelementptr i32, ptr %pair, i32 1
  %old = load volatile i32, ptr %field
  %new = add i32 %old, 1
  store volatile i32 %new, ptr %field
  ret i32 %new
}

define ptx_kernel void @k(ptr %data) {
entry:
  %turns = load i32, ptr %data
  br label %loop
loop:
  %turn = phi i32 [0, %entry], [%next, %loop]
  %sum = phi i32 [0, %entry], [%more, %loop]
  %bumped = call i32 @bump(ptr byval({ i32, i32 }) align 4 %data)
  %more = add i32 %sum, %bumped
  %next = add i32 %turn, 1
  %again = icmp ult i32 %next, %turns
  br i1 %again, label %loop, label %done
done:
  store i32 %more, ptr %data
  ret void
}
