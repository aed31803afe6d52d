; refuse: `@log` takes a variable number of arguments

target triple = "spir64"

declare void @log(i32, ...)

define spir_kernel void @k() {
  call void (i32, ...) @log(i32 1, i32 2)
  ret void
}
