; /*!
; [test]
; kernel_name: k
; global_size: 2
; arg_in: 0 buffer int[2] 2 0
; arg_out: 0 buffer int[2] 30 10
; !*/
; check(opencl): %table = OpVariable {{%\w+}} UniformConstant
; check-not: GenericPointer

; rustc and C front ends leave constants in space 0. This one is only read, so it moves by itself.

target triple = "spir64"

@table = private constant [3 x i32] [i32 10, i32 20, i32 30]

define spir_kernel void @k(ptr addrspace(1) %data) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %own = getelementptr i32, ptr addrspace(1) %data, i64 %id
  %x = load i32, ptr addrspace(1) %own
  %element = getelementptr i32, ptr @table, i32 %x
  %result = load i32, ptr %element
  store i32 %result, ptr addrspace(1) %own
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
