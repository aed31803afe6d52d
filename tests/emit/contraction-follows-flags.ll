; A sum without `contract` binds the kernels that reach it on OpenCL. On Vulkan, one without `reassoc` binds itself.
; check(opencl): OpExecutionMode %exact ContractionOff
; check-count(opencl): 1 ContractionOff
; check(opencl): OpDecorate %fused FPFastMathMode NotNaN
; check(vulkan): OpDecorate %sum NoContraction
; check-count(vulkan): 1 NoContraction

target triple = "spir64"

define internal spir_func float @twice(float %x) {
  %sum = fadd float %x, %x
  ret float %sum
}

define spir_kernel void @exact(ptr addrspace(1) %out, float %x) {
  %y = call spir_func float @twice(float %x)
  store float %y, ptr addrspace(1) %out
  ret void
}

define spir_kernel void @loose(ptr addrspace(1) %out, float %x) {
  %fused = fadd nnan contract reassoc float %x, %x
  store float %fused, ptr addrspace(1) %out
  ret void
}
