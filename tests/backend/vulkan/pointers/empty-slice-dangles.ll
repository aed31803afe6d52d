; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_in: 0 buffer int[1] 5
; arg_out: 0 buffer int[1] 5
; arg_in: 1 int 0
; !*/
; targets: vulkan
; Rust copies no bytes from an address that is only an alignment.
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %length) {
  call void @llvm.memcpy.p1.p0.i32(ptr addrspace(1) %out, ptr inttoptr (i64 4 to ptr), i32 %length, i1 false)
  ret void
}

declare void @llvm.memcpy.p1.p0.i32(ptr addrspace(1), ptr, i32, i1)
