; flags: --link data/broken.ll
target triple = "spir64-unknown-unknown"

declare spir_func i32 @f()

define spir_kernel void @main(ptr addrspace(1) %out) {
  %n = call spir_func i32 @f()
  store i32 %n, ptr addrspace(1) %out
  ret void
}
