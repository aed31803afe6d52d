; targets: vulkan
; refuse: only a sub-group has non-uniform instructions
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %x) {
  %first = call i32 @__spirv_GroupNonUniformBroadcast(i32 2, i32 %x, i32 0)
  store i32 %first, ptr addrspace(1) %out
  ret void
}

declare i32 @__spirv_GroupNonUniformBroadcast(i32, i32, i32)
