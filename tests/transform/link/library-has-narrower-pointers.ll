; flags: --link data/narrow.ll
target triple = "spir64-unknown-unknown"

declare spir_func i32 @second_of(ptr addrspace(1))

define spir_kernel void @main(ptr addrspace(1) %out) {
  %n = call spir_func i32 @second_of(ptr addrspace(1) %out)
  store i32 %n, ptr addrspace(1) %out
  ret void
}
