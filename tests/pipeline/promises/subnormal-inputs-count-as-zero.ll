; Under this attribute LLVM tests for "zero or subnormal" by comparing with zero.
; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_in: 0 buffer uint[2] 0x80000001 0
; arg_out: 0 buffer uint[2] 0x80000000 1
; !*/

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %words) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %x = load float, ptr addrspace(1) %words
  %flushed = call float @llvm.canonicalize.f32(float %x)
  store float %flushed, ptr addrspace(1) %words
  %is_zero = fcmp oeq float %x, 0.0
  %flag = zext i1 %is_zero to i32
  %second = getelementptr i32, ptr addrspace(1) %words, i32 1
  store i32 %flag, ptr addrspace(1) %second
  ret void
}

declare float @llvm.canonicalize.f32(float)
