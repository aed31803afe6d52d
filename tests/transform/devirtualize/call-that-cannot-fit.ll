; refuse: the call and `@takes_pair` disagree on the type of argument 1

target triple = "spir64"

define internal void @takes_pair({ i32, i32 } %pair) {
  ret void
}

define spir_kernel void @k() {
  call void @takes_pair(float 1.0)
  ret void
}
