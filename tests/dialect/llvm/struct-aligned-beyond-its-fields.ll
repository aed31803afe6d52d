; The layout aligns every struct to 8 bytes, so the inner one starts at byte 8.
; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_in: 0 buffer int[4] 1 2 3 4
; arg_out: 0 buffer int[4] 3 2 3 4
; !*/
target datalayout = "e-i64:64-a:64"
target triple = "spir64"

%Outer = type { i32, { i32 } }

define spir_kernel void @k(ptr addrspace(1) %buffer) {
  %outer = load %Outer, ptr addrspace(1) %buffer
  %inner = extractvalue %Outer %outer, 1, 0
  store i32 %inner, ptr addrspace(1) %buffer
  ret void
}
