; Vulkan's memory is cut into words, and no array of these covers its bytes.
; targets: vulkan
; refuse: the data layout pads `i32` or `i64`
target datalayout = "e-i32:64"
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %buffer) {
  %word = load volatile i32, ptr addrspace(1) %buffer
  %byte = load volatile i8, ptr addrspace(1) %buffer
  ret void
}
