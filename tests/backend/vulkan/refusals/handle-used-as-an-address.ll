; targets: opencl
; refuse: as a handle and as an address

; LLVM 15 and 16 spell an image as a plain pointer, but in SPIR-V it has no address.
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %image, ptr addrspace(1) %other, ptr addrspace(1) %out) {
  %width = call i32 @_Z15get_image_width14ocl_image2d_ro(ptr addrspace(1) %image)
  %same = icmp eq ptr addrspace(1) %image, %other
  %result = select i1 %same, i32 %width, i32 0
  store i32 %result, ptr addrspace(1) %out
  ret void
}

declare i32 @_Z15get_image_width14ocl_image2d_ro(ptr addrspace(1))
