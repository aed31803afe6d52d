; refuse: operands of `OpIAdd`
; refuse: operands of `OpControlBarrier`
; refuse: operands of `OpAtomicIAdd`
; refuse: operands of `OpGroupNonUniformBallot`
; refuse: operands of `OpImageWrite`
; refuse: operands of `OpImageRead`
; refuse: `OpTranspose` is not translated
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %readable) {
  %floats = call float @__spirv_IAdd(float 1.0, float 2.0)
  call void @__spirv_ControlBarrier(i32 77, i32 2, i32 0)
  %narrower = call i64 @__spirv_AtomicIAdd(ptr addrspace(1) %out, i32 1, i32 0, i32 1)
  %scalar = call i32 @__spirv_GroupNonUniformBallot(i32 3, i1 true)
  call void @__spirv_ImageWrite(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %readable, <2 x i32> zeroinitializer, <4 x float> zeroinitializer)
  %short = call <4 x float> @__spirv_ImageRead(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %readable, i32 0)
  %matrix = call i32 @__spirv_Transpose(i32 0)
  ret void
}

declare float @__spirv_IAdd(float, float)
declare void @__spirv_ControlBarrier(i32, i32, i32)
declare i64 @__spirv_AtomicIAdd(ptr addrspace(1), i32, i32, i32)
declare i32 @__spirv_GroupNonUniformBallot(i32, i1)
declare void @__spirv_ImageWrite(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), <2 x i32>, <4 x float>)
declare <4 x float> @__spirv_ImageRead(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), i32)
declare i32 @__spirv_Transpose(i32)
