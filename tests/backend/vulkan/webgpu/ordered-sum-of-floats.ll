; The sum is a loop that only retries its exchange, so its order cannot be observed beside the plain data.
; /*!
; [test]
; kernel_name: k
; global_size: 4
; arg_in: 0 buffer float[1] 0
; arg_out: 0 buffer float[1] 10
; arg_in: 1 buffer float[4] 1 2 3 4
; arg_out: 1 buffer float[4] 0 0 0 0
; !*/
; targets: vulkan

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %sum, ptr addrspace(1) %terms) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %own = getelementptr float, ptr addrspace(1) %terms, i64 %id
  %term = load float, ptr addrspace(1) %own
  store float 0.0, ptr addrspace(1) %own
  %old = atomicrmw fadd ptr addrspace(1) %sum, float %term seq_cst
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
