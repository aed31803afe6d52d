; An attribute that LLVM 14 lacks, and that changes what the function means, is refused by name.
; targets: opencl
; emit: typed-llvm
; refuse: LLVM 14 lacks the attribute `presplitcoroutine`

define void @f() presplitcoroutine {
  ret void
}
