; A global pointer that may lead to an `alloca` is generic.
; check(opencl): OpTypePointer Generic
; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_in: 0 buffer int[2] 1 2
; arg_in: 1 int 0
; arg_out: 0 buffer int[2] 1 9
; !*/
target datalayout = "e-i64:64-A1"
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %buffer, i32 %x) {
  %local = alloca i32, addrspace(1)
  store i32 9, ptr addrspace(1) %local
  %is_zero = icmp eq i32 %x, 0
  %either = select i1 %is_zero, ptr addrspace(1) %local, ptr addrspace(1) %buffer
  %value = load i32, ptr addrspace(1) %either
  %second = getelementptr i32, ptr addrspace(1) %buffer, i32 1
  store i32 %value, ptr addrspace(1) %second
  ret void
}
