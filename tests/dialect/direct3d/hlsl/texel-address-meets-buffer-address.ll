; /*!
; [config]
; name: the optimiser has merged the addresses of texels of two types and of a structured buffer's element
; targets: vulkan
; [test]
; kernel_name: main
; global_size: 3
; arg_in: 0 buffer int[3] -1 -2 -3
; arg_out: 0 buffer int[3] -10 -2 -3
; arg_in: 1 buffer uint2[3] 1 2 3 4 5 6
; arg_out: 1 buffer uint2[3] 1 2 3 40 5 6
; arg_in: 2 buffer int[3] 7 8 9
; arg_out: 2 buffer int[3] 7 8 90
; !*/
; not-on-webgpu: texel buffers

target triple = "spirv1.6-unknown-vulkan1.3-compute"

define void @main() #0 {
entry:
  %signed = call target("spirv.SignedImage", i32, 5, 2, 0, 0, 2, 24) @llvm.spv.resource.handlefrombinding.tspirv.signed(i32 0, i32 0, i32 1, i32 0, ptr null)
  %pairs = call target("spirv.Image", i32, 5, 2, 0, 0, 2, 0) @llvm.spv.resource.handlefrombinding.tspirv.pairs(i32 0, i32 1, i32 1, i32 0, ptr null)
  %plain = call target("spirv.VulkanBuffer", [0 x i32], 12, 1) @llvm.spv.resource.handlefrombinding.tspirv.plain(i32 0, i32 2, i32 1, i32 0, ptr null)
  %i = call i32 @llvm.spv.thread.id.i32(i32 0)
  %in.signed = call ptr addrspace(11) @llvm.spv.resource.getpointer.p11.signed(target("spirv.SignedImage", i32, 5, 2, 0, 0, 2, 24) %signed, i32 %i)
  %is.first = icmp eq i32 %i, 0
  br i1 %is.first, label %join, label %other

other:
  %pair = call ptr addrspace(11) @llvm.spv.resource.getpointer.p11.pairs(target("spirv.Image", i32, 5, 2, 0, 0, 2, 0) %pairs, i32 %i)
  %in.pair = getelementptr i8, ptr addrspace(11) %pair, i64 4
  %in.plain = call ptr addrspace(11) @llvm.spv.resource.getpointer.p11.plain(target("spirv.VulkanBuffer", [0 x i32], 12, 1) %plain, i32 %i)
  %is.second = icmp eq i32 %i, 1
  %either = select i1 %is.second, ptr addrspace(11) %in.pair, ptr addrspace(11) %in.plain
  br label %join

join:
  %address = phi ptr addrspace(11) [ %in.signed, %entry ], [ %either, %other ]
  %old = load i32, ptr addrspace(11) %address
  %new = mul i32 %old, 10
  store i32 %new, ptr addrspace(11) %address
  ret void
}

declare i32 @llvm.spv.thread.id.i32(i32)
declare target("spirv.SignedImage", i32, 5, 2, 0, 0, 2, 24) @llvm.spv.resource.handlefrombinding.tspirv.signed(i32, i32, i32, i32, ptr)
declare target("spirv.Image", i32, 5, 2, 0, 0, 2, 0) @llvm.spv.resource.handlefrombinding.tspirv.pairs(i32, i32, i32, i32, ptr)
declare target("spirv.VulkanBuffer", [0 x i32], 12, 1) @llvm.spv.resource.handlefrombinding.tspirv.plain(i32, i32, i32, i32, ptr)
declare ptr addrspace(11) @llvm.spv.resource.getpointer.p11.signed(target("spirv.SignedImage", i32, 5, 2, 0, 0, 2, 24), i32)
declare ptr addrspace(11) @llvm.spv.resource.getpointer.p11.pairs(target("spirv.Image", i32, 5, 2, 0, 0, 2, 0), i32)
declare ptr addrspace(11) @llvm.spv.resource.getpointer.p11.plain(target("spirv.VulkanBuffer", [0 x i32], 12, 1), i32)

attributes #0 = { "hlsl.numthreads"="3,1,1" "hlsl.shader"="compute" }
