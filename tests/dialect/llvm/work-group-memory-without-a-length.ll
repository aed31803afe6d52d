; targets: vulkan
; refuse: `@s` is declared without a length
target triple = "spir64"
@s = external addrspace(3) global [0 x float], align 4
define spir_kernel void @k(ptr addrspace(1) %o, i64 %i) {
  %p = getelementptr float, ptr addrspace(3) @s, i64 %i
  store volatile float 1.0, ptr addrspace(3) %p
  %z = load volatile float, ptr addrspace(3) %p
  store float %z, ptr addrspace(1) %o
  ret void
}
