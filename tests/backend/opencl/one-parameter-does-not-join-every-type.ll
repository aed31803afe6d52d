; targets: opencl
; The callers disagree, so two of them pay a cast at the call, and no access pays one.
; check-count: 2 OpBitcast
target triple = "spir64-unknown-unknown"

declare spir_func void @release(ptr addrspace(1))

define spir_kernel void @k(ptr addrspace(1) %floats, ptr addrspace(1) %shorts, ptr addrspace(1) %longs) {
  %f = load float, ptr addrspace(1) %floats
  store float %f, ptr addrspace(1) %floats
  %s = load i16, ptr addrspace(1) %shorts
  store i16 %s, ptr addrspace(1) %shorts
  %l = load i64, ptr addrspace(1) %longs
  store i64 %l, ptr addrspace(1) %longs
  call spir_func void @release(ptr addrspace(1) %floats)
  call spir_func void @release(ptr addrspace(1) %shorts)
  call spir_func void @release(ptr addrspace(1) %longs)
  ret void
}
