; A declaration whose signature no builtin has is the user's own.
; check(opencl): LinkageAttributes "_Z3minPfS_" Import
; refuse(vulkan): min
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out) {
  %a = alloca float
  %least = call spir_func float @_Z3minPfS_(ptr %a, ptr %a)
  store float %least, ptr addrspace(1) %out
  ret void
}

declare spir_func float @_Z3minPfS_(ptr, ptr)
