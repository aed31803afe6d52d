; refuse: the target has no image of this kind
target triple = "spir64"

define spir_kernel void @k(target("spirv.Image", void, 1, 3, 0, 0, 0, 0, 0) %image, ptr addrspace(1) %out) {
  %width = call i32 @_Z15get_image_width14ocl_image2d_ro(target("spirv.Image", void, 1, 3, 0, 0, 0, 0, 0) %image)
  store i32 %width, ptr addrspace(1) %out
  ret void
}

declare i32 @_Z15get_image_width14ocl_image2d_ro(target("spirv.Image", void, 1, 3, 0, 0, 0, 0, 0))
