; check(opencl): OpSubgroupShuffleINTEL
; check(opencl): OpSubgroupShuffleDownINTEL
; check(opencl): OpSubgroupBlockReadINTEL
; check(opencl): OpSubgroupImageBlockReadINTEL
; check(opencl): OpConvertFToBF16INTEL
; check(opencl): OpRoundFToTF32INTEL
; check(opencl): OpSubgroupBlockWriteINTEL
; refuse(vulkan): Vulkan has nothing like OpenCL's `OpSubgroupShuffleINTEL`
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %data, float %x, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image) {
  %shuffled = call float @__spirv_SubgroupShuffleINTEL(float %x, i32 1)
  %down = call float @__spirv_SubgroupShuffleDownINTEL(float %x, float %shuffled, i32 1)
  %block = call <2 x i32> @__spirv_SubgroupBlockReadINTEL(ptr addrspace(1) %data)
  %texels = call <2 x i32> @__spirv_SubgroupImageBlockReadINTEL(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, <2 x i32> %block)
  call void @__spirv_ControlBarrierArriveINTEL(i32 2, i32 2, i32 260)
  %short = call i16 @__spirv_ConvertFToBF16INTEL(float %down)
  %long = call float @__spirv_ConvertBF16ToFINTEL(i16 %short)
  %rounded = call float @__spirv_RoundFToTF32INTEL(float %long)
  call void @__spirv_ControlBarrierWaitINTEL(i32 2, i32 2, i32 258)
  call void @__spirv_SubgroupBlockWriteINTEL(ptr addrspace(1) %data, <2 x i32> %texels)
  store float %rounded, ptr addrspace(1) %data
  ret void
}

declare float @__spirv_SubgroupShuffleINTEL(float, i32)
declare float @__spirv_SubgroupShuffleDownINTEL(float, float, i32)
declare <2 x i32> @__spirv_SubgroupBlockReadINTEL(ptr addrspace(1))
declare void @__spirv_SubgroupBlockWriteINTEL(ptr addrspace(1), <2 x i32>)
declare <2 x i32> @__spirv_SubgroupImageBlockReadINTEL(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), <2 x i32>)
declare void @__spirv_ControlBarrierArriveINTEL(i32, i32, i32)
declare void @__spirv_ControlBarrierWaitINTEL(i32, i32, i32)
declare i16 @__spirv_ConvertFToBF16INTEL(float)
declare float @__spirv_ConvertBF16ToFINTEL(i16)
declare float @__spirv_RoundFToTF32INTEL(float)
