; refuse: stands for itself

target triple = "spir64"

@a = alias i32, ptr addrspace(1) @b
@b = alias i32, ptr addrspace(1) @a

define spir_kernel void @k() {
  store i32 0, ptr addrspace(1) @a
  ret void
}
