; A matrix with a stride is loaded, multiplied by its transpose and stored.
; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_in: 0 buffer uint[8] repeat 0
; arg_out: 0 buffer uint[8] 35 44 0 44 56 0 5 6
; arg_in: 1 buffer uint[8] 1 2 0 3 4 0 5 6
; !*/

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %local = alloca <8 x i32>
  %input = load <8 x i32>, ptr addrspace(1) %in, align 4
  store <8 x i32> %input, ptr %local
  %m = call <6 x i32> @llvm.matrix.column.major.load.v6i32.i64(ptr %local, i64 3, i1 false, i32 2, i32 3)
  %t = call <6 x i32> @llvm.matrix.transpose.v6i32(<6 x i32> %m, i32 2, i32 3)
  %p = call <4 x i32> @llvm.matrix.multiply.v4i32.v6i32.v6i32(<6 x i32> %m, <6 x i32> %t, i32 2, i32 3, i32 2)
  call void @llvm.matrix.column.major.store.v4i32.i64(<4 x i32> %p, ptr %local, i64 3, i1 false, i32 2, i32 2)
  %output = load <8 x i32>, ptr %local
  store <8 x i32> %output, ptr addrspace(1) %out, align 4
  ret void
}

declare <6 x i32> @llvm.matrix.column.major.load.v6i32.i64(ptr, i64, i1, i32, i32)
declare <6 x i32> @llvm.matrix.transpose.v6i32(<6 x i32>, i32, i32)
declare <4 x i32> @llvm.matrix.multiply.v4i32.v6i32.v6i32(<6 x i32>, <6 x i32>, i32, i32, i32)
declare void @llvm.matrix.column.major.store.v4i32.i64(<4 x i32>, ptr, i64, i1, i32, i32)
