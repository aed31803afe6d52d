; This `abs` wraps, where a driver's own may be poison: PoCL takes the sign bit of its result for 0.
; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_in: 0 buffer int[2] -2147483648 -5
; arg_out: 0 buffer int[2] 1 5
; !*/

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %numbers) {
  %both = load <2 x i32>, ptr addrspace(1) %numbers
  %sizes = call <2 x i32> @llvm.abs.v2i32(<2 x i32> %both, i1 false)
  %shifted = lshr <2 x i32> %sizes, <i32 31, i32 0>
  store <2 x i32> %shifted, ptr addrspace(1) %numbers
  ret void
}
