; The variable is still there when the argument is bound anew.
; targets: vulkan
; flags: --without device-address
; refuse: error[pointer-in-buffer]: the pointer `%buffer`
target triple = "spir64"

@kept = addrspace(1) global ptr addrspace(1) null

define spir_kernel void @keep(ptr addrspace(1) %buffer) {
  store ptr addrspace(1) %buffer, ptr addrspace(1) @kept
  ret void
}

define spir_kernel void @use() {
  %buffer = load ptr addrspace(1), ptr addrspace(1) @kept
  store i32 1, ptr addrspace(1) %buffer
  ret void
}
