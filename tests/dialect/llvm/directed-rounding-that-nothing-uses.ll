; check: OpEntryPoint

target triple = "spir64"

define spir_kernel void @k(float %x) strictfp {
  %up = call float @llvm.experimental.constrained.fadd.f32(float %x, float %x, metadata !"round.upward", metadata !"fpexcept.strict") strictfp
  %twice = fadd float %up, %up
  ret void
}

declare float @llvm.experimental.constrained.fadd.f32(float, float, metadata, metadata)
