; targets: vulkan
; flags: --without device-address
; refuse: pointer-from-integer
target triple = "spir64-unknown-unknown"

define spir_kernel void @gather(ptr addrspace(1) %table, ptr addrspace(1) %own, i1 %is_own) {
  %address = load i64, ptr addrspace(1) %table
  %known = ptrtoint ptr addrspace(1) %own to i64
  %either = select i1 %is_own, i64 %known, i64 %address
  %p = inttoptr i64 %either to ptr addrspace(1)
  store i32 1, ptr addrspace(1) %p
  ret void
}
