; targets: vulkan
; flags: --without int64
; refuse: error[missing-feature]: the target has no atomic operations of type `i64`

define spir_kernel void @count(ptr addrspace(1) %total) {
  %old = atomicrmw add ptr addrspace(1) %total, i64 1 monotonic
  ret void
}
