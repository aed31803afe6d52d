; The work of a product grows with the square of its width, and is refused before it is done.
; refuse: passes the limit

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %p) {
  %x = load i262144, ptr addrspace(1) %p
  %y = mul i262144 %x, %x
  store i262144 %y, ptr addrspace(1) %p
  ret void
}
