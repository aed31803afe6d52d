; test: infer
; What clang 22 makes of a plain loop at -O2, with -march=armv9-a or -march=rv64gcv.
target triple = "aarch64-unknown-linux-gnu"

define void @twice(ptr %values) "target-features"="+sve" { ; pointee: %values float
  %x = load <vscale x 4 x float>, ptr %values, align 4
  %y = fmul <vscale x 4 x float> %x, splat (float 2.0)
  store <vscale x 4 x float> %y, ptr %values, align 4
  ret void
}
