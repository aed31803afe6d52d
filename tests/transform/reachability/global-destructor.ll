; refuse: nothing would run the global destructor `@finish`

target triple = "spir64"

@count = addrspace(1) global i32 0
@llvm.global_dtors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @finish, ptr null }]

define void @finish() {
  store i32 1, ptr addrspace(1) @count
  ret void
}

define spir_kernel void @k() {
  ret void
}
