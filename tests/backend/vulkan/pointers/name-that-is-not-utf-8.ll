; The reflection names a kernel as its entry point does.
; targets: vulkan
; emit: reflection
; check: "name": "a\\FFb"
target triple = "spir64"

define spir_kernel void @"a\FFb"() {
  ret void
}
