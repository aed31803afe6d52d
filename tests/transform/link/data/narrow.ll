target triple = "spir-unknown-unknown"

define spir_func i32 @second_of(ptr addrspace(1) %p) {
  %n = load i32, ptr addrspace(1) %p
  ret i32 %n
}
