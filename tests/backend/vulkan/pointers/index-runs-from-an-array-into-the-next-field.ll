; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer int[1] 0x40000000
; arg_in: 1 int 2
; !*/
; LLVM lets an index leave its array, so the struct cannot be the view.
target triple = "spir64-unknown-unknown"

%Pair = type { [2 x i32], float }

define spir_kernel void @k(ptr addrspace(1) %out, i32 %index) {
  %pair = alloca %Pair
  store %Pair { [2 x i32] [i32 5, i32 6], float 2.0 }, ptr %pair
  %at = getelementptr %Pair, ptr %pair, i32 0, i32 0, i32 %index
  %bits = load i32, ptr %at
  store i32 %bits, ptr addrspace(1) %out
  ret void
}
