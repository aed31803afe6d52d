; refuse: nothing would run the global constructor `@set_up`

target triple = "spir64"

@value = internal addrspace(1) global i32 0
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @set_up, ptr null }]

define internal void @set_up() {
  store i32 7, ptr addrspace(1) @value
  ret void
}

define spir_kernel void @k(ptr addrspace(1) %data) {
  %value = load i32, ptr addrspace(1) @value
  store i32 %value, ptr addrspace(1) %data
  ret void
}
