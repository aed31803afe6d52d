; targets: vulkan
; flags: --without device-address
; refuse: pointer-in-buffer
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %data, i64 %bytes) {
  %span = alloca { i64, ptr addrspace(1) }
  %field = getelementptr i8, ptr %span, i64 8
  store ptr addrspace(1) %data, ptr %field
  call void @llvm.memcpy.p1.p0.i64(ptr addrspace(1) %out, ptr %span, i64 %bytes, i1 false)
  ret void
}

declare void @llvm.memcpy.p1.p0.i64(ptr addrspace(1), ptr, i64, i1)
