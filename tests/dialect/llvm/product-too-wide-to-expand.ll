; The work of a product grows with the square of its width, and is refused before it is done.
; refuse: passes the limit

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %p) {
  %x = load <4 x i65536>, ptr addrspace(1) %p
  %y = mul <4 x i65536> %x, %x
  store <4 x i65536> %y, ptr addrspace(1) %p
  ret void
}
