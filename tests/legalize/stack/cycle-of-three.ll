; targets: vulkan
; refuse: calls itself

target triple = "spir64"

define internal void @first() {
  call void @second()
  ret void
}

define internal void @second() {
  call void @third()
  ret void
}

declare spir_func void @_Z7barrierj(i32)

define internal void @third() {
  call spir_func void @_Z7barrierj(i32 1)
  call void @first()
  ret void
}

define spir_kernel void @k() {
  call void @first()
  ret void
}
