; Without `inbounds` the address is right modulo 2^32: 0x15555557 * 12 is 20, and 0x40000001 * 4 is 4.
; targets: vulkan
; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_in: 0 buffer int[6] 10 11 12 13 14 15
; arg_out: 0 buffer int[6] 1511 11 12 13 14 15
; arg_in: 1 uint 0x15555557
; arg_in: 2 uint 0x40000001
; !*/

target datalayout = "e-p:32:32-i64:64"
target triple = "spir"

define spir_kernel void @k(ptr addrspace(1) %words, i32 %i, i32 %j) {
  %triple = getelementptr [3 x i32], ptr addrspace(1) %words, i32 %i
  %word = getelementptr i32, ptr addrspace(1) %words, i32 %j
  %high = load i32, ptr addrspace(1) %triple
  %low = load i32, ptr addrspace(1) %word
  %hundreds = mul i32 %high, 100
  %sum = add i32 %hundreds, %low
  store i32 %sum, ptr addrspace(1) %words
  ret void
}
