; targets: vulkan
; check: OpConstantNull
target triple = "spir64"

@flag = addrspace(3) global i1 false

define spir_kernel void @k() {
  %flag = load volatile i1, ptr addrspace(3) @flag
  ret void
}
