; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_in: 0 buffer int[2] 1 2
; arg_in: 1 buffer int[2] 10 20
; arg_out: 2 buffer int[2] 1 10
; arg_in: 3 int 0
; !*/
; not-on-webgpu: observes a buffer
; targets: vulkan
; Memory and integers spell a negative offset alike, so a pointer may go in as one and come out as the other.
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %a, ptr addrspace(1) %b, ptr addrspace(1) %out, i32 %i) {
  %slots = alloca [2 x i64]
  %first = getelementptr i64, ptr %slots, i32 %i
  %second = getelementptr i64, ptr %first, i32 1
  %before.a = getelementptr i32, ptr addrspace(1) %a, i32 -1
  %before.b = getelementptr i32, ptr addrspace(1) %b, i32 -1
  store ptr addrspace(1) %before.a, ptr %first
  %number.b = ptrtoint ptr addrspace(1) %before.b to i64
  store i64 %number.b, ptr %second

  %number.a = load i64, ptr %first
  %again.a = inttoptr i64 %number.a to ptr addrspace(1)
  %again.b = load ptr addrspace(1), ptr %second
  %at.a = getelementptr i32, ptr addrspace(1) %again.a, i32 1
  %at.b = getelementptr i32, ptr addrspace(1) %again.b, i32 1
  %x = load i32, ptr addrspace(1) %at.a
  %y = load i32, ptr addrspace(1) %at.b
  store i32 %x, ptr addrspace(1) %out
  %next = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %y, ptr addrspace(1) %next
  ret void
}
