; targets: vulkan
; refuse: does not fit in 32 bits
; A tag and an offset fill the word, so the index among the descriptors would be lost.
target datalayout = "e-p:32:32-p11:32:32"
target triple = "spirv1.6-unknown-vulkan1.3-compute"

define void @main() #0 {
  %slots = alloca [2 x ptr addrspace(11)]
  %group = call i32 @llvm.spv.group.id.i32(i32 0)
  %page = call target("spirv.VulkanBuffer", [0 x i32], 12, 1) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 3, i32 %group, ptr null)
  %first = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x i32], 12, 1) %page, i32 0)
  %slot = getelementptr ptr addrspace(11), ptr %slots, i32 %group
  store ptr addrspace(11) %first, ptr %slot
  %again = load ptr addrspace(11), ptr %slots
  store i32 1, ptr addrspace(11) %again
  ret void
}

declare i32 @llvm.spv.group.id.i32(i32)
declare target("spirv.VulkanBuffer", [0 x i32], 12, 1) @llvm.spv.resource.handlefrombinding(i32, i32, i32, i32, ptr)
declare ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x i32], 12, 1), i32)

attributes #0 = { "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" }
