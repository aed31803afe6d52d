; targets: opencl
; refuse: as a handle and as an address
target triple = "spir64"

%opencl.image2d_ro_t = type opaque

define spir_kernel void @k(i64 %bits, i32 addrspace(1)* %out) {
  %image = inttoptr i64 %bits to %opencl.image2d_ro_t addrspace(1)*
  %width = call i32 @_Z15get_image_width14ocl_image2d_ro(%opencl.image2d_ro_t addrspace(1)* %image)
  store i32 %width, i32 addrspace(1)* %out
  ret void
}

declare i32 @_Z15get_image_width14ocl_image2d_ro(%opencl.image2d_ro_t addrspace(1)*)
