; /*!
; [test]
; kernel_name: inner
; global_size: 1
; arg_out: 0 buffer int[1] 7
; [test]
; kernel_name: outer
; global_size: 1
; arg_out: 0 buffer int[2] 0 7
; !*/
; SPIR-V forbids a call to an entry point, so the entry point is a wrapper around the body.
; targets: opencl
; check: OpEntryPoint Kernel %inner "inner"
; check-count: 2 OpFunctionCall %void %inner_body

target triple = "spir64"

define spir_kernel void @inner(ptr addrspace(1) %out) {
  store i32 7, ptr addrspace(1) %out
  ret void
}

define spir_kernel void @outer(ptr addrspace(1) %out) {
  store i32 0, ptr addrspace(1) %out
  %next = getelementptr i32, ptr addrspace(1) %out, i64 1
  call spir_kernel void @inner(ptr addrspace(1) %next)
  ret void
}
