; refuse: no function of the module can be the target of this call

target triple = "spir64"

define spir_kernel void @k(i64 %address) {
  %callee = inttoptr i64 %address to ptr
  call void %callee()
  ret void
}
