; No loop of narrower atomics can stand for it.
; refuse: no atomic operations on `i128`

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %p) {
  %old = atomicrmw add ptr addrspace(1) %p, i128 1 monotonic
  ret void
}
