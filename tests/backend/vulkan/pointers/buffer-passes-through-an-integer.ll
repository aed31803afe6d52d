; /*!
; [config]
; targets: vulkan
; [test]
; kernel_name: k
; global_size: 1
; arg_in: 0 buffer int[2] 1 0
; arg_out: 0 buffer int[2] 1 7
; !*/

; The buffer's address is an integer only on its way to a generic pointer, so no slot of `%cells` can hold it.

target triple = "spirv64"

define spir_kernel void @k(ptr addrspace(1) %buffer) {
  %cells = alloca [4 x i64]
  %seven = alloca i32
  %link = alloca ptr addrspace(4)
  %address = ptrtoint ptr addrspace(1) %buffer to i64
  %data = inttoptr i64 %address to ptr addrspace(4)
  store i32 7, ptr %seven
  %seven.generic = addrspacecast ptr %seven to ptr addrspace(4)
  %link.generic = addrspacecast ptr %link to ptr addrspace(4)
  store ptr addrspace(4) %seven.generic, ptr %link
  %index = load i32, ptr addrspace(4) %data
  %cell = getelementptr i64, ptr %cells, i32 %index
  %next = getelementptr i8, ptr %cell, i64 8
  store ptr addrspace(4) %link.generic, ptr %cell
  store i32 %index, ptr %next
  %first = load ptr addrspace(4), ptr %cell
  %second = load ptr addrspace(4), ptr addrspace(4) %first
  %value = load i32, ptr addrspace(4) %second
  %out = getelementptr i32, ptr addrspace(4) %data, i64 1
  store i32 %value, ptr addrspace(4) %out
  ret void
}
