; targets: opencl
; check-not: OpTypeStruct
target triple = "spir64-unknown-unknown"

%View = type { i32, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) }

define internal spir_func i32 @right_edge(%View %view) {
  %margin = extractvalue %View %view, 0
  %image = extractvalue %View %view, 1
  %width = call spir_func i32 @_Z15get_image_width14ocl_image2d_ro(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image)
  %edge = sub i32 %width, %margin
  ret i32 %edge
}

define spir_kernel void @k(ptr addrspace(1) %out, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image) {
  %view = insertvalue %View { i32 2, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) poison }, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, 1
  %edge = call spir_func i32 @right_edge(%View %view)
  store i32 %edge, ptr addrspace(1) %out
  ret void
}

declare spir_func i32 @_Z15get_image_width14ocl_image2d_ro(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0))
