; test: infer
; clang 22 gives this attribute to every function for AArch64 Linux. LLVM 14 knows only none, non-leaf and all.
target triple = "aarch64-unknown-linux-gnu"

define i32 @first(ptr %p) "frame-pointer"="non-leaf-no-reserve" { ; pointee: %p i32
  %x = load i32, ptr %p
  ret i32 %x
}
