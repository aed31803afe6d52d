; flags: --link data/second.ll
target triple = "spir64-unknown-unknown"

define spir_func i32 @overridden() {
  ret i32 3
}

define spir_kernel void @main(ptr addrspace(1) %out) {
  %n = call spir_func i32 @overridden()
  store i32 %n, ptr addrspace(1) %out
  ret void
}
