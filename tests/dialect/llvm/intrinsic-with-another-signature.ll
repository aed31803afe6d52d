; A declaration is checked before its arguments are trusted.
; refuse: `@llvm.fshl.i32` is used with a signature that LLVM does not give it

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %p) {
  %x = call i32 @llvm.fshl.i32(i32 1, float 2.0)
  store i32 %x, ptr addrspace(1) %p
  ret void
}

declare i32 @llvm.fshl.i32(i32, float)
