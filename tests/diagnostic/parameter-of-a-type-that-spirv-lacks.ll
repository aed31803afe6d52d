; The fault is the function's, and is not repeated for each instruction.
; targets: opencl
; refuse: SPIR-V has no type for `target("unknown")`
target triple = "spir64"

define spir_func i32 @f(target("unknown") %handle, i32 %x) {
  %twice = add i32 %x, %x
  %square = mul i32 %twice, %twice
  ret i32 %square
}
