; Each intrinsic that moves lanes puts them where LangRef says.
; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_in: 0 buffer uint[35] repeat 0
; arg_out: 0 buffer uint[35] 1 2 3 4 4 3 2 1 2 3 4 5 4 5 6 7 1 5 2 6 3 7 4 8 2 4 6 8 42 2 4 7 8 7 1
; arg_in: 1 buffer uint[8] 1 2 3 4 5 6 7 8
; !*/

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %all = load <8 x i32>, ptr addrspace(1) %in, align 4
  %low = call <4 x i32> @llvm.vector.extract.v4i32.v8i32(<8 x i32> %all, i64 0)
  %high = call <4 x i32> @llvm.vector.extract.v4i32.v8i32(<8 x i32> %all, i64 4)
  %reversed = call <4 x i32> @llvm.vector.reverse.v4i32(<4 x i32> %low)
  %inserted = call <8 x i32> @llvm.vector.insert.v8i32.v4i32(<8 x i32> %all, <4 x i32> %reversed, i64 4)
  store <8 x i32> %inserted, ptr addrspace(1) %out, align 4
  %left = call <4 x i32> @llvm.vector.splice.left.v4i32(<4 x i32> %low, <4 x i32> %high, i32 1)
  %out.8 = getelementptr i32, ptr addrspace(1) %out, i64 8
  store <4 x i32> %left, ptr addrspace(1) %out.8, align 4
  %right = call <4 x i32> @llvm.vector.splice.right.v4i32(<4 x i32> %low, <4 x i32> %high, i32 1)
  %out.12 = getelementptr i32, ptr addrspace(1) %out, i64 12
  store <4 x i32> %right, ptr addrspace(1) %out.12, align 4
  %woven = call <8 x i32> @llvm.vector.interleave2.v8i32(<4 x i32> %low, <4 x i32> %high)
  %out.16 = getelementptr i32, ptr addrspace(1) %out, i64 16
  store <8 x i32> %woven, ptr addrspace(1) %out.16, align 4
  %halves = call { <4 x i32>, <4 x i32> } @llvm.vector.deinterleave2.v8i32(<8 x i32> %all)
  %odd = extractvalue { <4 x i32>, <4 x i32> } %halves, 1
  %out.24 = getelementptr i32, ptr addrspace(1) %out, i64 24
  store <4 x i32> %odd, ptr addrspace(1) %out.24, align 4
  %steps = call <4 x i32> @llvm.stepvector.v4i32()
  %sums = call <4 x i32> @llvm.vector.partial.reduce.add.v4i32.v8i32(<4 x i32> %steps, <8 x i32> %all)
  %total = call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %sums)
  %out.28 = getelementptr i32, ptr addrspace(1) %out, i64 28
  store i32 %total, ptr addrspace(1) %out.28, align 4
  %is_even = trunc <4 x i32> %steps to <4 x i1>
  %packed = call <4 x i32> @llvm.experimental.vector.compress.v4i32(<4 x i32> %low, <4 x i1> %is_even, <4 x i32> %high)
  %out.29 = getelementptr i32, ptr addrspace(1) %out, i64 29
  store <4 x i32> %packed, ptr addrspace(1) %out.29, align 4
  %active = call <4 x i1> @llvm.get.active.lane.mask.v4i1.i32(i32 39, i32 %total)
  %last = call i32 @llvm.experimental.vector.extract.last.active.v4i32(<4 x i32> %high, <4 x i1> %active, i32 0)
  %out.33 = getelementptr i32, ptr addrspace(1) %out, i64 33
  store i32 %last, ptr addrspace(1) %out.33, align 4
  %first = call i32 @llvm.experimental.cttz.elts.i32.v4i1(<4 x i1> %is_even, i1 false)
  %out.34 = getelementptr i32, ptr addrspace(1) %out, i64 34
  store i32 %first, ptr addrspace(1) %out.34, align 4
  ret void
}

declare <4 x i32> @llvm.vector.extract.v4i32.v8i32(<8 x i32>, i64)
declare <4 x i32> @llvm.vector.reverse.v4i32(<4 x i32>)
declare <8 x i32> @llvm.vector.insert.v8i32.v4i32(<8 x i32>, <4 x i32>, i64)
declare <4 x i32> @llvm.vector.splice.left.v4i32(<4 x i32>, <4 x i32>, i32)
declare <4 x i32> @llvm.vector.splice.right.v4i32(<4 x i32>, <4 x i32>, i32)
declare <8 x i32> @llvm.vector.interleave2.v8i32(<4 x i32>, <4 x i32>)
declare { <4 x i32>, <4 x i32> } @llvm.vector.deinterleave2.v8i32(<8 x i32>)
declare <4 x i32> @llvm.stepvector.v4i32()
declare <4 x i32> @llvm.vector.partial.reduce.add.v4i32.v8i32(<4 x i32>, <8 x i32>)
declare i32 @llvm.vector.reduce.add.v4i32(<4 x i32>)
declare <4 x i32> @llvm.experimental.vector.compress.v4i32(<4 x i32>, <4 x i1>, <4 x i32>)
declare <4 x i1> @llvm.get.active.lane.mask.v4i1.i32(i32, i32)
declare i32 @llvm.experimental.vector.extract.last.active.v4i32(<4 x i32>, <4 x i1>, i32)
declare i32 @llvm.experimental.cttz.elts.i32.v4i1(<4 x i1>, i1)
