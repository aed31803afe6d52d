; SPIR 1.2 mangles an image without its access qualifier.
; check(opencl): OpTypeImage %void 2D 0 0 0 0 Unknown WriteOnly
; check-not: ReadOnly
; check: OpImageWrite
target triple = "spir"

define spir_kernel void @clear(ptr addrspace(1) %image) {
  call void @_Z12write_imagef11ocl_image2dDv2_iDv4_f(ptr addrspace(1) %image, <2 x i32> zeroinitializer, <4 x float> zeroinitializer)
  ret void
}

declare void @_Z12write_imagef11ocl_image2dDv2_iDv4_f(ptr addrspace(1), <2 x i32>, <4 x float>)
