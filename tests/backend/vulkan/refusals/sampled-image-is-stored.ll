; refuse: a sampled image must be made where it is used
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %image, ptr addrspace(2) %sampler, ptr addrspace(1) %out) {
  %both = call ptr addrspace(4) @_Z20__spirv_SampledImage14ocl_image1d_ro11ocl_sampler(ptr addrspace(1) %image, ptr addrspace(2) %sampler)
  store ptr addrspace(4) %both, ptr addrspace(1) %out
  ret void
}

declare ptr addrspace(4) @_Z20__spirv_SampledImage14ocl_image1d_ro11ocl_sampler(ptr addrspace(1), ptr addrspace(2))
