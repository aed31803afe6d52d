; /*!
; [config]
; name: an array is not among OpenCL's argument types
; targets: opencl
; check: OpTypeStruct
; [test]
; kernel_name: k
; arg_out: 0 buffer int[1] 7
; arg_in: 1 int4 3 5 7 9
; !*/

; A struct that holds the array has the same bytes.

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, [4 x i32] %numbers) {
  %third = extractvalue [4 x i32] %numbers, 2
  store i32 %third, ptr addrspace(1) %out
  ret void
}
