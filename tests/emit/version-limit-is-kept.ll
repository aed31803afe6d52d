; What needs a later SPIR-V than the options allow is refused.
; targets: opencl
; flags: --spirv-max-version 1.2
; refuse: needs SPIR-V 1.3, and the limit is 1.2

target triple = "spir64"

declare spir_func i32 @_Z17sub_group_shuffleij(i32, i32)

define spir_kernel void @k(ptr addrspace(1) %out) {
  %x = call spir_func i32 @_Z17sub_group_shuffleij(i32 1, i32 0)
  store i32 %x, ptr addrspace(1) %out
  ret void
}
