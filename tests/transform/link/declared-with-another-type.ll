; flags: --link data/second.ll
target triple = "spir64-unknown-unknown"

declare spir_func i32 @from_second(i64)

define spir_kernel void @main(ptr addrspace(1) %out) {
  %n = call spir_func i32 @from_second(i64 1)
  store i32 %n, ptr addrspace(1) %out
  ret void
}
