; targets: opencl
; refuse: as a handle and as an address
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %image, ptr addrspace(1) %out) {
  %width = call i32 @_Z15get_image_width14ocl_image2d_ro(ptr addrspace(1) %image)
  %generic = addrspacecast ptr addrspace(1) %image to ptr addrspace(4)
  %global = call ptr addrspace(1) @__to_global(ptr addrspace(4) %generic)
  store volatile ptr addrspace(1) %global, ptr addrspace(1) %out
  ret void
}

declare i32 @_Z15get_image_width14ocl_image2d_ro(ptr addrspace(1))
declare ptr addrspace(1) @__to_global(ptr addrspace(4))
