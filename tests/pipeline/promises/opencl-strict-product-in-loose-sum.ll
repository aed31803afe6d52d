; /*!
; [config]
; name: a product without `contract` is not fused into a sum that has it
; targets: opencl
; check: ContractionOff
; !*/

; Inlining strict code into fast code leaves this. LLVM fuses only where both operations allow it.

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, float %a, float %b, float %c) {
  %product = fmul float %a, %b
  %sum = fadd contract float %product, %c
  store float %sum, ptr addrspace(1) %out
  ret void
}
