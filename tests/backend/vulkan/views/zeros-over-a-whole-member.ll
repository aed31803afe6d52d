; Zeros over one whole member are one store, and the variable keeps its type.
; targets: vulkan
; check: OpTypeStruct
; check: OpConstantNull
; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_in: 0 buffer float[2] 5 6
; arg_in: 1 int 2
; arg_out: 0 buffer float[2] 5 0
; !*/
target triple = "spir64"

%Pair = type { i32, [4 x float] }

define spir_kernel void @k(ptr addrspace(1) %buffer, i32 %i) {
  %pairs = alloca [4 x %Pair]
  %row = getelementptr [4 x %Pair], ptr %pairs, i32 0, i32 %i, i32 1
  %cell = getelementptr inbounds [4 x %Pair], ptr %pairs, i32 0, i32 %i, i32 1, i32 2
  store volatile float 3.0, ptr %cell
  call void @llvm.memset.p0.i64(ptr align 4 %row, i8 0, i64 16, i1 false)
  %zero = load float, ptr %cell
  %second = getelementptr float, ptr addrspace(1) %buffer, i32 1
  store float %zero, ptr addrspace(1) %second
  ret void
}

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
