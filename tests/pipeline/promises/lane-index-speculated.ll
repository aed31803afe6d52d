; /*!
; [config]
; name: a lane past the end is poison, not undefined behaviour
; targets: vulkan
; check: OpBitwiseAnd
; check: OpVectorExtractDynamic
; !*/

; What the optimiser makes of `i < 4 ? v[i] : 0`. SPIR-V leaves the whole program undefined for such an index.

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %i) {
  %v = load <4 x i32>, ptr addrspace(1) %in
  %lane = extractelement <4 x i32> %v, i32 %i
  %is_inside = icmp ult i32 %i, 4
  %result = select i1 %is_inside, i32 %lane, i32 0
  store i32 %result, ptr addrspace(1) %out
  ret void
}
