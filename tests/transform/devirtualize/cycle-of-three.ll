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

define internal void @third() {
  call void @first()
  ret void
}

define spir_kernel void @k() {
  call void @first()
  ret void
}
