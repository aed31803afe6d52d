; refuse: the module has no data layout, and that of the triple "armeb-none-eabi" is not known

target triple = "armeb-none-eabi"

define spir_kernel void @k(ptr addrspace(1) %pair) {
  %second = getelementptr { i32, i64 }, ptr addrspace(1) %pair, i64 0, i32 1
  store i64 1, ptr addrspace(1) %second
  ret void
}
