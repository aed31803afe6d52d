; /*!
; [test]
; kernel_name: friendly
; global_size: 2
; local_size: 2
; arg_in: 0 buffer int[9] 0 0 0 0 0 0 0 0 0
; arg_out: 0 buffer int[9] 2 3 127 127 -1 0 0 1 80
; arg_in: 1 float 2.5
; !*/
; Calls and variables in SPIR-V's own terms, as SYCL writes them.
; check: SpecId 70
; check-not: __spirv
target triple = "spir64-unknown-unknown"

@__spirv_BuiltInGlobalInvocationId = external addrspace(1) constant <3 x i64>

define spir_kernel void @friendly(ptr addrspace(1) %out, float %x) {
  %pair = alloca { i32, i32 }
  %generic = addrspacecast ptr addrspace(1) @__spirv_BuiltInGlobalInvocationId to ptr addrspace(4)
  %ids = load <3 x i64>, ptr addrspace(4) %generic
  %id = extractelement <3 x i64> %ids, i32 0
  %own = getelementptr i32, ptr addrspace(1) %out, i64 %id

  %local = call i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 0)
  %word = trunc i64 %local to i32
  %rounded = call i32 @_Z28__spirv_ConvertFToS_Rint_rtpf(float %x)
  %less = add i32 %word, 2
  %least = call i32 @_Z17__spirv_ocl_s_minii(i32 %less, i32 %rounded)
  store i32 %least, ptr addrspace(1) %own

  %large = fmul float %x, 100.0
  %byte = fptosi float %large to i8, !spirv.Decorations !0
  %saturated = sext i8 %byte to i32
  %second = getelementptr i32, ptr addrspace(1) %own, i64 2
  store i32 %saturated, ptr addrspace(1) %second

  call void @_Z17__spirv_IAddCarryjj(ptr sret({ i32, i32 }) %pair, i32 -1, i32 %word)
  %sum = load i32, ptr %pair
  %high = getelementptr i8, ptr %pair, i64 4
  %carry = load i32, ptr %high
  %third = getelementptr i32, ptr addrspace(1) %own, i64 4
  store i32 %sum, ptr addrspace(1) %third
  %fourth = getelementptr i32, ptr addrspace(1) %own, i64 6
  store i32 %carry, ptr addrspace(1) %fourth

  call void @_Z22__spirv_ControlBarrieriii(i32 2, i32 2, i32 528)
  %step = call i32 @_Z20__spirv_SpecConstantii(i32 70, i32 40)
  %total = getelementptr i32, ptr addrspace(1) %out, i64 8
  %old = call i32 @_Z18__spirv_AtomicIAddPU3AS1iN5__spv5Scope4FlagENS1_19MemorySemanticsMask4FlagEi(ptr addrspace(1) %total, i32 1, i32 528, i32 %step)
  ret void
}

declare i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32)
declare i32 @_Z28__spirv_ConvertFToS_Rint_rtpf(float)
declare i32 @_Z17__spirv_ocl_s_minii(i32, i32)
declare void @_Z17__spirv_IAddCarryjj(ptr sret({ i32, i32 }), i32, i32)
declare void @_Z22__spirv_ControlBarrieriii(i32, i32, i32)
declare i32 @_Z20__spirv_SpecConstantii(i32, i32)
declare i32 @_Z18__spirv_AtomicIAddPU3AS1iN5__spv5Scope4FlagENS1_19MemorySemanticsMask4FlagEi(ptr addrspace(1), i32, i32, i32)

!0 = !{!1}
!1 = !{i32 28}
