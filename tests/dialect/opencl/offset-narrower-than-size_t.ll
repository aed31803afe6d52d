; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_in: 0 buffer int[4] 1 2 3 4
; arg_in: 1 int 1
; arg_out: 0 buffer int[4] 3 4 3 4
; !*/
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %buffer, i32 %offset) {
  %pair = call <2 x i32> @_Z6vload2jPU3AS1Ki(i32 %offset, ptr addrspace(1) %buffer)
  call void @_Z7vstore2Dv2_ijPU3AS1i(<2 x i32> %pair, i32 0, ptr addrspace(1) %buffer)
  ret void
}

declare <2 x i32> @_Z6vload2jPU3AS1Ki(i32, ptr addrspace(1))
declare void @_Z7vstore2Dv2_ijPU3AS1i(<2 x i32>, i32, ptr addrspace(1))
