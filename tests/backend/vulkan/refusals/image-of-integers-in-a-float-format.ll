; targets: vulkan
; refuse: the target has no image with this sampled type
target triple = "spir64"

@images = global target("spirv.SampledImage", i32, 1, 0, 0, 0, 1, 1) undef

define spir_kernel void @k() {
  store volatile target("spirv.SampledImage", i32, 1, 0, 0, 0, 1, 1) undef, ptr @images
  ret void
}
