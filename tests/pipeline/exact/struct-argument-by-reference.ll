; A `byref` argument is the struct itself, which the host passes as bytes.
; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer int[1] 9
; arg_in: 1 int2 4 9
; !*/

target triple = "spir64"

%Pair = type { i32, i32 }

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(2) byref(%Pair) align 4 %pair) {
  %at = getelementptr %Pair, ptr addrspace(2) %pair, i32 0, i32 1
  %second = load i32, ptr addrspace(2) %at
  store i32 %second, ptr addrspace(1) %out
  ret void
}
