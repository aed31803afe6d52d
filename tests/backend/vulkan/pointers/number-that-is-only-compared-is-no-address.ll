; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_in: 0 buffer int[1] 0
; arg_out: 0 buffer int[1] 1
; arg_in: 1 int 0
; arg_in: 2 long 3
; !*/
; targets: vulkan
; As with a pointer to a member function, a number becomes a pointer and a number again, and is never accessed.
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %i, i64 %number) {
  %slots = alloca [2 x ptr addrspace(1)]
  %other = getelementptr i64, ptr %slots, i32 1
  store i64 %number, ptr %other
  %slot = getelementptr i64, ptr %slots, i32 %i
  store ptr addrspace(1) %out, ptr %slot
  %made = inttoptr i64 %number to ptr addrspace(1)
  %next = getelementptr i8, ptr addrspace(1) %made, i32 1
  %again = ptrtoint ptr addrspace(1) %next to i64
  %is.four = icmp eq i64 %again, 4
  %answer = zext i1 %is.four to i32
  %kept = load ptr addrspace(1), ptr %slot
  store i32 %answer, ptr addrspace(1) %kept
  ret void
}
