; targets: vulkan
; refuse: the module has no kernel or compute shader

target triple = "spir64"

define void @library_function() {
  ret void
}
