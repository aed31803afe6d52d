; /*!
; [test]
; kernel_name: k
; global_size: 2
; arg_in: 0 buffer int[2] 1 2
; arg_out: 0 buffer int[2] 1065353227 1065353230
; !*/
; check-not: OpVariable {{%\w+}} Function

; One local is accessed as four lanes, as three, and lane by lane as two types.

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %data) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %own = getelementptr i32, ptr addrspace(1) %data, i64 %id
  %x = load i32, ptr addrspace(1) %own
  %v = alloca <4 x i32>
  store <4 x i32> <i32 1, i32 2, i32 3, i32 8>, ptr %v
  %one = insertelement <3 x i32> poison, i32 %x, i32 0
  %three = shufflevector <3 x i32> %one, <3 x i32> poison, <3 x i32> zeroinitializer
  store <3 x i32> %three, ptr %v
  %second = getelementptr i8, ptr %v, i64 4
  store float 1.0, ptr %second
  %all = load <4 x i32>, ptr %v
  %sum = call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %all)
  %first = load i32, ptr %v
  %result = add i32 %sum, %first
  store i32 %result, ptr addrspace(1) %own
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
declare i32 @llvm.vector.reduce.add.v4i32(<4 x i32>)
