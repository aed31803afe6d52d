; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_in: 0 buffer int[1] 0
; arg_out: 0 buffer int[1] 7
; arg_in: 1 int 1
; !*/
; targets: vulkan
; HIP stores a global pointer and loads a generic one, so no cast tells that a generic pointer may be a buffer.
target triple = "spirv64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %i) {
  %own = alloca i32
  %slots = alloca [2 x ptr addrspace(4)]
  %generic = addrspacecast ptr %own to ptr addrspace(4)
  store ptr addrspace(4) %generic, ptr %slots
  %second = getelementptr i8, ptr %slots, i32 8
  store ptr addrspace(1) %out, ptr %second
  %slot = getelementptr ptr addrspace(4), ptr %slots, i32 %i
  %chosen = load ptr addrspace(4), ptr %slot
  store i32 7, ptr addrspace(4) %chosen
  ret void
}
