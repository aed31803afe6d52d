; The check ahead of a trap stays, though `unreachable` follows it.
; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_in: 0 buffer int[1] -5
; arg_out: 0 buffer int[1] -5
; !*/

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %value) {
  %x = load i32, ptr addrspace(1) %value
  %is_bad = icmp slt i32 %x, 0
  br i1 %is_bad, label %bad, label %good
bad:
  call void @llvm.trap()
  unreachable
good:
  store i32 1, ptr addrspace(1) %value
  ret void
}

declare void @llvm.trap()
