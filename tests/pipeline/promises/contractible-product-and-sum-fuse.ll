; `contract` allows the fusion and nothing else, so the other sum keeps its order.
; targets: vulkan
; check-count: 2 NoContraction
; check: Fma
; check: OpFAdd
; check-not: OpFMul
; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer float[1] 13
; arg_in: 1 float 2
; arg_in: 2 float 5
; arg_in: 3 float 7
; !*/

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, float %a, float %b, float %c) {
  %product = fmul contract float %a, %b
  %difference = fsub contract float %c, %product
  %sum = fadd contract float %difference, 16.0
  store float %sum, ptr addrspace(1) %out
  ret void
}
