; flags: --link data/shapes.ll
target triple = "spir64-unknown-unknown"

declare spir_func i32 @assembled()

define spir_kernel void @main(ptr addrspace(1) %out) {
  %n = call spir_func i32 @assembled()
  store i32 %n, ptr addrspace(1) %out
  ret void
}
