; An intrinsic is never taken for a function to import.
; refuse: the intrinsic `@llvm.readcyclecounter` has no translation

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %p) {
  %t = call i64 @llvm.readcyclecounter()
  store i64 %t, ptr addrspace(1) %p
  ret void
}

declare i64 @llvm.readcyclecounter()
