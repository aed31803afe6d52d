; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer int[2] 0 4
; arg_in: 1 buffer int[2] 1 2
; !*/
; targets: vulkan
; flags: --without device-address
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) nonnull align 16 %in) {
  %missing = icmp eq ptr addrspace(1) %in, null
  %flag = zext i1 %missing to i32
  store i32 %flag, ptr addrspace(1) %out
  %second = getelementptr i32, ptr addrspace(1) %in, i64 1
  %address = ptrtoint ptr addrspace(1) %second to i32
  %low = and i32 %address, 15
  %next = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %low, ptr addrspace(1) %next
  ret void
}
