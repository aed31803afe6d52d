; What a newer intrinsic becomes may end in a vector or a struct of computed parts, which LLVM builds by insertion.
; targets: opencl
; emit: typed-llvm
; check: load float, float*
; check: insertelement <2 x float> undef, float
; check: insertelement <2 x float> %
; check: insertvalue { <2 x i32>, <2 x i32> } undef
; check-not: @llvm.

define <2 x float> @gather(<2 x ptr> %addresses, <2 x i1> %mask) {
  %lanes = call <2 x float> @llvm.masked.gather.v2f32.v2p0(<2 x ptr> align 4 %addresses, <2 x i1> %mask, <2 x float> poison)
  ret <2 x float> %lanes
}

define { <2 x i32>, <2 x i32> } @halves(<4 x i32> %all) {
  %both = call { <2 x i32>, <2 x i32> } @llvm.vector.deinterleave2.v4i32(<4 x i32> %all)
  ret { <2 x i32>, <2 x i32> } %both
}
