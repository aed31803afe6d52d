; An extension that the user allows takes the place of the loop.
; flags: --spirv-ext=+SPV_EXT_shader_atomic_float_add
; check: OpAtomicFAddEXT
; check-not: OpAtomicCompareExchange

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %sum, float %x) {
  %old = atomicrmw fsub ptr addrspace(1) %sum, float %x monotonic
  ret void
}
