; Without its bundle, this call would no longer be checked.
; targets: opencl
; emit: typed-llvm
; refuse: LLVM 14 lacks the checks of `-fsanitize=kcfi`

define void @f(ptr %callback) {
  call void %callback() [ "kcfi"(i32 7) ]
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 4, !"kcfi", i32 1}
