; targets: vulkan
; check: OpTypeArray %uint %uint_32768

target triple = "spir64"

@counts = internal thread_local addrspace(1) global [70000 x i32] zeroinitializer

define spir_kernel void @k(ptr addrspace(1) %out, i32 %i) {
  %at = getelementptr i32, ptr addrspace(1) @counts, i32 %i
  store i32 1, ptr addrspace(1) %at
  %first = load i32, ptr addrspace(1) @counts
  store i32 %first, ptr addrspace(1) %out
  ret void
}
