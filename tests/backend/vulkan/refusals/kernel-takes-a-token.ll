; refuse: the kernel `@k` has a parameter of type `token`, which no host can pass
target triple = "spir64"

define spir_kernel void @k(token %x, ptr addrspace(1) %out) {
  store i32 1, ptr addrspace(1) %out
  ret void
}
