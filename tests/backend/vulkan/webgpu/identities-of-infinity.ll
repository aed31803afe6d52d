; Neither `x - x` nor `x * 0` is zero for an infinite `x`.
; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_in: 0 buffer float[1] inf
; arg_out: 1 buffer float[2] nan nan
; !*/
; targets: vulkan

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load float, ptr addrspace(1) %in
  %difference = fsub float %x, %x
  %product = fmul float %x, 0.0
  store float %difference, ptr addrspace(1) %out
  %second = getelementptr float, ptr addrspace(1) %out, i64 1
  store float %product, ptr addrspace(1) %second
  ret void
}
