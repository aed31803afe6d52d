; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_in: 0 buffer uint[4] 3 0x40000000 5 0
; arg_out: 0 buffer uint[4] 3 0x40c00000 15 0
; !*/
; targets: opencl
; check: OpTypeStruct
; check-not: OpBitcast
target datalayout = "e-i64:64"
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %account) {
  %count = load i32, ptr addrspace(1) %account
  %at.rate = getelementptr i8, ptr addrspace(1) %account, i64 4
  %rate = load float, ptr addrspace(1) %at.rate
  %factor = sitofp i32 %count to float
  %scaled = fmul float %rate, %factor
  store float %scaled, ptr addrspace(1) %at.rate
  %at.balance = getelementptr i8, ptr addrspace(1) %account, i64 8
  %balance = load i64, ptr addrspace(1) %at.balance
  %tripled = mul i64 %balance, 3
  store i64 %tripled, ptr addrspace(1) %at.balance
  ret void
}
