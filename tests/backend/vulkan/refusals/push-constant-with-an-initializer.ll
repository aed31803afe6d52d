; targets: vulkan
; refuse: the host sets push constants
target triple = "spir64"
@g = addrspace(13) global i32 5
define spir_kernel void @k(ptr addrspace(1) %o) {
  %v = load i32, ptr addrspace(13) @g
  store i32 %v, ptr addrspace(1) %o
  ret void
}
