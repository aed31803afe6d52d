; refuse: the kernel `@k` returns a value
target triple = "spir64"

define spir_kernel i32 @k(i32 %x) {
  ret i32 %x
}
