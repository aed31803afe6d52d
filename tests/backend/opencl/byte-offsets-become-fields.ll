; targets: opencl
; The callee names no struct, and gets its caller's.
; check: OpFunctionParameter %_ptr_Function_Particle
; check-not: OpBitcast
target triple = "spir64-unknown-unknown"

%Particle = type { i32, float, [4 x i16] }

define internal spir_func void @fill(ptr %particle, i64 %slot) {
  store i32 1, ptr %particle
  %mass = getelementptr i8, ptr %particle, i64 4
  store float 2.0, ptr %mass
  %tags = getelementptr i8, ptr %particle, i64 8
  %tag = getelementptr i16, ptr %tags, i64 %slot
  store i16 3, ptr %tag
  ret void
}

define spir_kernel void @k(i64 %slot) {
  %particle = alloca %Particle
  call spir_func void @fill(ptr %particle, i64 %slot)
  ret void
}
