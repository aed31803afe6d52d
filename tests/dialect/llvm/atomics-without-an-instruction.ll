; Narrow atomics, float atomics and the operations that SPIR-V lacks are loops of compare-exchanges.
; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_in: 0 buffer uint[4] repeat 0
; arg_out: 0 buffer uint[4] 0x3fc00000 0x8003fe00 0xfffffffe 0xfe000000
; arg_in: 1 buffer uint[2] 0x3fc00000 0x8003
; !*/
; check-not: OpExtension "SPV_EXT_shader_atomic

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load float, ptr addrspace(1) %in
  %second = getelementptr i32, ptr addrspace(1) %in, i64 1
  %n = load i16, ptr addrspace(1) %second
  %a = atomicrmw fadd ptr addrspace(1) %out, float %x seq_cst
  %b = atomicrmw fmaximum ptr addrspace(1) %out, float 1.0 monotonic
  fence syncscope("workgroup") acq_rel
  %short = getelementptr i8, ptr addrspace(1) %out, i64 6
  %c = atomicrmw min ptr addrspace(1) %short, i16 %n acquire
  %byte = getelementptr i8, ptr addrspace(1) %out, i64 5
  %d = cmpxchg ptr addrspace(1) %byte, i8 0, i8 -2 release acquire
  %word = getelementptr i32, ptr addrspace(1) %out, i64 2
  %e = atomicrmw udec_wrap ptr addrspace(1) %word, i32 9 monotonic
  %f = atomicrmw nand ptr addrspace(1) %word, i32 5 monotonic
  %g = load atomic i8, ptr addrspace(1) %byte seq_cst, align 1
  %last = getelementptr i8, ptr addrspace(1) %out, i64 15
  store atomic i8 %g, ptr addrspace(1) %last seq_cst, align 1
  ret void
}
