; `printf` takes its format from constant memory, wherever the input has it.
; targets: opencl
; check: OpVariable {{%\w+}} UniformConstant
; prints: 7 days
; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_in: 0 int 7
; !*/
target triple = "spir64"

@format = private addrspace(1) constant [9 x i8] c"%d days\0A\00"

define spir_kernel void @k(i32 %x) {
  %written = call i32 (ptr addrspace(1), ...) @printf(ptr addrspace(1) @format, i32 %x)
  ret void
}

declare i32 @printf(ptr addrspace(1), ...)
