; No float function takes a format that SPIR-V lacks.
; refuse: `@llvm.sqrt.bf16` computes in `bfloat`

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %p) {
  %x = load bfloat, ptr addrspace(1) %p
  %y = call bfloat @llvm.sqrt.bf16(bfloat %x)
  store bfloat %y, ptr addrspace(1) %p
  ret void
}

declare bfloat @llvm.sqrt.bf16(bfloat)
