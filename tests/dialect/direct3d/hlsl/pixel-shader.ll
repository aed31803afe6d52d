; targets: vulkan
; refuse: this is a pixel shader

target triple = "spirv1.6-unknown-vulkan1.3-pixel"

define void @main() "hlsl.shader"="pixel" {
  ret void
}
