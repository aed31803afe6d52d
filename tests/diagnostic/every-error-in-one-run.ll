; Faults that different passes find are all reported, in the order of the file. Two calls to one
; unknown intrinsic are one fault.
target triple = "spir64"

define spir_kernel void @first(ptr addrspace(1) %out) {
  %ticks = call i64 @llvm.x86.rdtsc()
  %later = call i64 @llvm.x86.rdtsc()
  %spent = sub i64 %later, %ticks
  store i64 %spent, ptr addrspace(1) %out
  ret void
}

define spir_kernel void @second(ptr addrspace(1) %out) {
  %1 = call i32 asm "mov $0, 1", "=r"()
  store i32 %1, ptr addrspace(1) %out
  call void asm "nop", ""()
  ret void
}

declare i64 @llvm.x86.rdtsc()
