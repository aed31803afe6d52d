; /*!
; [config]
; name: an atomic sum of halves reports its feature
; targets: vulkan
; emit: reflection
; check: "shaderBufferFloat16AtomicAdd"
; !*/

target triple = "spir64"

declare spir_func half @_Z21__spirv_AtomicFAddEXTPU3AS1DhiiDh(ptr addrspace(1), i32, i32, half)

define spir_kernel void @k(ptr addrspace(1) %sum, half %term) {
  %old = call spir_func half @_Z21__spirv_AtomicFAddEXTPU3AS1DhiiDh(ptr addrspace(1) %sum, i32 1, i32 0, half %term)
  ret void
}
