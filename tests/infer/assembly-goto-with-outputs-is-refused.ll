; In LLVM 14, the outputs of an `asm goto` exist only where it falls through.
; targets: opencl
; emit: typed-llvm
; refuse: LLVM 14 lacks an `asm goto` whose labels see its outputs

define i32 @f() {
  %x = callbr i32 asm "", "=r,!i"() to label %next [label %other]
next:
  ret i32 0
other:
  ret i32 %x
}
