; flags: --entry kernel
target triple = "spir64"

define spir_kernel void @first() {
  ret void
}

define spir_kernel void @second() {
  ret void
}
