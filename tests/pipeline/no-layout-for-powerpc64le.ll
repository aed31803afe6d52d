; refuse: the module has no data layout, and that of the triple "powerpc64le-unknown-linux-gnu" is not known

target triple = "powerpc64le-unknown-linux-gnu"

define spir_kernel void @k(ptr addrspace(1) %pair) {
  %second = getelementptr { i32, i64 }, ptr addrspace(1) %pair, i64 0, i32 1
  store i64 1, ptr addrspace(1) %second
  ret void
}
