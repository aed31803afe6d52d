; targets: vulkan
; refuse: `@conjure` takes or returns a resource
target triple = "spirv1.6-unknown-vulkan1.3-compute"

declare target("spirv.VulkanBuffer", [0 x i32], 12, 1) @conjure()

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %buffer = call target("spirv.VulkanBuffer", [0 x i32], 12, 1) @conjure()
  ret void
}
