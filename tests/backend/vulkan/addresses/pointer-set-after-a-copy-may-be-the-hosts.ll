; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_in: 0 buffer ulong[2] @100 0
; arg_in: 1 buffer int[1] 0
; arg_in: 2 int 1
; arg_in: 100 buffer int[1] 0
; arg_out: 1 buffer int[1] 0
; arg_out: 100 buffer int[1] 1
; [test]
; kernel_name: k
; global_size: 1
; arg_in: 0 buffer ulong[2] 0 0
; arg_out: 1 buffer int[1] 1
; arg_in: 2 int 0
; !*/
; targets: vulkan
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %records, ptr addrspace(1) %out, i32 %index) {
  %table = alloca [2 x ptr addrspace(1)]
  call void @llvm.memcpy.p0.p1.i64(ptr align 8 %table, ptr addrspace(1) align 8 %records, i64 16, i1 false)
  %slot = getelementptr ptr addrspace(1), ptr %table, i32 %index
  store ptr addrspace(1) %out, ptr %slot
  %first = load ptr addrspace(1), ptr %table
  store i32 1, ptr addrspace(1) %first
  ret void
}

declare void @llvm.memcpy.p0.p1.i64(ptr, ptr addrspace(1), i64, i1)
