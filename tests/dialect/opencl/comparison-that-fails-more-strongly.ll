; Success is `Release`, and failure `AcquireRelease`, on global memory. SPIR-V allows only the other way round.
; check(opencl): OpAtomicCompareExchange {{.*}} %uint_520 %uint_514
; check(vulkan): OpAtomicCompareExchange
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %semantics) {
  call i32 @__spirv_AtomicCompareExchange(ptr addrspace(1) %out, i32 1, i32 516, i32 520, i32 1, i32 0)
  call i32 @__spirv_AtomicCompareExchange(ptr addrspace(1) %out, i32 1, i32 0, i32 %semantics, i32 2, i32 1)
  ret void
}

declare i32 @__spirv_AtomicCompareExchange(ptr addrspace(1), i32, i32, i32, i32, i32)
