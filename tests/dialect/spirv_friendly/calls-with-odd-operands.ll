; refuse: does not match `OpAll`
; refuse: must have a size
; refuse: no such rounding mode
; refuse: the only packed format
; refuse: an integer dot product does not exist
; refuse: operands of `OpQuantizeToF16`
; refuse: operands of `OpGroupBroadcast`
; refuse: operands of `OpGroupNonUniformBroadcast`
; refuse: operands of `OpImageRead`
; refuse: `OpAliasScopeDeclINTEL` is not translated
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image) {
  %float = call float @__spirv_All(<4 x float> zeroinitializer)
  call void @__spirv_Load(ptr addrspace(1) %out)
  call void @__spirv_ocl_vstore_half_r(float 1.0, i64 0, ptr addrspace(1) %out, i32 16)
  %format = call i32 @__spirv_UDot(i32 1, i32 2, i32 1)
  %scalars = call i8 @__spirv_SDot(i8 1, i8 2)
  %double = call double @__spirv_QuantizeToF16(double 1.0)
  %two.ids = call i32 @_Z19sub_group_broadcastjjj(i32 1, i32 2, i32 3)
  %work.group = call i32 @__spirv_GroupNonUniformBroadcast(i32 2, i32 1, i32 0)
  %floats = call <4 x float> @_Z12read_imageui14ocl_image2d_roDv2_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, <2 x i32> zeroinitializer)
  %scope = call i32 @__spirv_AliasScopeDeclINTEL(i32 3)
  ret void
}

declare float @__spirv_All(<4 x float>)
declare void @__spirv_Load(ptr addrspace(1))
declare void @__spirv_ocl_vstore_half_r(float, i64, ptr addrspace(1), i32)
declare i32 @__spirv_UDot(i32, i32, i32)
declare i8 @__spirv_SDot(i8, i8)
declare double @__spirv_QuantizeToF16(double)
declare i32 @_Z19sub_group_broadcastjjj(i32, i32, i32)
declare i32 @__spirv_GroupNonUniformBroadcast(i32, i32, i32)
declare <4 x float> @_Z12read_imageui14ocl_image2d_roDv2_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), <2 x i32>)
declare i32 @__spirv_AliasScopeDeclINTEL(i32)
