; The float intrinsics whose results are exact, constrained ones included.
; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_in: 0 buffer uint[9] repeat 0
; arg_out: 0 buffer uint[9] 0xc1a00000 0xfffffffd 0xfffffffe 0xffffffff 0xbf200000 0 0xffffffff 0xc1b80000 \
;   0xffffffff
; arg_in: 1 buffer uint[3] 0xc0200000 0x501502f9 3
; !*/

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %pair = load <2 x float>, ptr addrspace(1) %in, align 4
  %x = extractelement <2 x float> %pair, i32 0
  %third = getelementptr i32, ptr addrspace(1) %in, i64 2
  %n = load i32, ptr addrspace(1) %third
  %scaled = call float @llvm.ldexp.f32.i32(float %x, i32 %n)
  store float %scaled, ptr addrspace(1) %out, align 4
  %away = call i32 @llvm.lround.i32.f32(float %x)
  %out.1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %away, ptr addrspace(1) %out.1, align 4
  %even = call i64 @llvm.llrint.i64.f32(float %x)
  %out.2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i64 %even, ptr addrspace(1) %out.2, align 4
  %parts = call { float, i32 } @llvm.frexp.f32.i32(float %x)
  %fraction = extractvalue { float, i32 } %parts, 0
  %out.4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store float %fraction, ptr addrspace(1) %out.4, align 4
  %saturated = call <2 x i32> @llvm.fptoui.sat.v2i32.v2f32(<2 x float> %pair)
  %out.5 = getelementptr i32, ptr addrspace(1) %out, i64 5
  store <2 x i32> %saturated, ptr addrspace(1) %out.5, align 4
  %canonical = call float @llvm.canonicalize.f32(float %x)
  %sum = call float @llvm.experimental.constrained.fadd.f32(float %canonical, float %scaled, metadata !"round.dynamic", metadata !"fpexcept.strict")
  %floor = call float @llvm.experimental.constrained.floor.f32(float %sum, metadata !"fpexcept.ignore")
  %out.7 = getelementptr i32, ptr addrspace(1) %out, i64 7
  store float %floor, ptr addrspace(1) %out.7, align 4
  %is_less = call i1 @llvm.experimental.constrained.fcmp.f32(float %floor, float %sum, metadata !"ult", metadata !"fpexcept.ignore")
  %flag = sext i1 %is_less to i32
  %out.8 = getelementptr i32, ptr addrspace(1) %out, i64 8
  store i32 %flag, ptr addrspace(1) %out.8, align 4
  ret void
}

declare float @llvm.ldexp.f32.i32(float, i32)
declare i32 @llvm.lround.i32.f32(float)
declare i64 @llvm.llrint.i64.f32(float)
declare { float, i32 } @llvm.frexp.f32.i32(float)
declare <2 x i32> @llvm.fptoui.sat.v2i32.v2f32(<2 x float>)
declare float @llvm.canonicalize.f32(float)
declare float @llvm.experimental.constrained.fadd.f32(float, float, metadata, metadata)
declare float @llvm.experimental.constrained.floor.f32(float, metadata)
declare i1 @llvm.experimental.constrained.fcmp.f32(float, float, metadata, metadata)
