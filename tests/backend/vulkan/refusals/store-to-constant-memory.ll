; targets: opencl
; refuse: cannot store to constant or input memory
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(2) %table) {
  store i32 1, ptr addrspace(2) %table
  ret void
}
