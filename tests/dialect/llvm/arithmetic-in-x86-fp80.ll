; Such a float can be moved, but not computed with.
; refuse: no arithmetic of type `x86_fp80`

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %p) {
  %x = load x86_fp80, ptr addrspace(1) %p
  %y = fadd x86_fp80 %x, %x
  store x86_fp80 %y, ptr addrspace(1) %p
  ret void
}
