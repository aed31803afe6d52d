; /*!
; [test]
; kernel_name: sample
; global_size: 1
; arg_in: 0 image float 1 2 image_type 2d image_width 2 image_height 1
; arg_in: 1 sampler normalized_coords 0 addressing_mode CLAMP filter_mode NEAREST
; arg_out: 2 buffer float[2] 0 2
; !*/
; SPIR 1.2 has pointers for images and integers for samplers.
target triple = "spir64-unknown-unknown"

define internal spir_func float @beyond(ptr addrspace(1) %image, i32 %sampler) {
  %texel = call spir_func <4 x float> @_Z11read_imagef11ocl_image2d11ocl_samplerDv2_i(ptr addrspace(1) %image, i32 %sampler, <2 x i32> <i32 5, i32 0>)
  %red = extractelement <4 x float> %texel, i32 0
  ret float %red
}

define spir_kernel void @sample(ptr addrspace(1) %image, i32 %border, ptr addrspace(1) %out) {
  %first = call spir_func float @beyond(ptr addrspace(1) %image, i32 %border)
  %second = call spir_func float @beyond(ptr addrspace(1) %image, i32 18)
  store float %first, ptr addrspace(1) %out
  %next = getelementptr float, ptr addrspace(1) %out, i64 1
  store float %second, ptr addrspace(1) %next
  ret void
}

declare spir_func <4 x float> @_Z11read_imagef11ocl_image2d11ocl_samplerDv2_i(ptr addrspace(1), i32, <2 x i32>)
