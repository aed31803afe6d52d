; targets: vulkan
; flags: --without device-address
; refuse: missing-feature
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %same = icmp eq ptr addrspace(1) %out, %in
  %flag = zext i1 %same to i32
  store i32 %flag, ptr addrspace(1) %out
  ret void
}
