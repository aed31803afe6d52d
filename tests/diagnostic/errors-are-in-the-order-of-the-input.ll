; A helper is read after the kernel that calls it, and a parameter before any instruction.
; An error at a parameter does not hide the rest of its function.
; targets: vulkan
; flags: --without device-address

define spir_func void @helper() {
  call void asm "nop", ""()
  ret void
}

define spir_kernel void @first(ptr addrspace(1) %table) {
  call spir_func void @helper()
  %address = load i64, ptr addrspace(1) %table
  %unknown = inttoptr i64 %address to ptr addrspace(1)
  store i32 1, ptr addrspace(1) %unknown
  ret void
}

define spir_kernel void @second(ptr addrspace(1) %table, ptr addrspace(1) %escaping) {
  store ptr addrspace(1) %escaping, ptr addrspace(1) %table
  %loaded = load volatile ptr addrspace(1), ptr addrspace(1) %escaping
  store i32 2, ptr addrspace(1) %loaded
  ret void
}
