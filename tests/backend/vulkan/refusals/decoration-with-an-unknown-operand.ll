; refuse: a SPIR-V decoration is unknown or malformed
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, float %x) {
  %n = fptosi float %x to i32, !spirv.Decorations !{!0}
  store i32 %n, ptr addrspace(1) %out
  ret void
}

; FPRoundingMode has four values.
!0 = !{i32 39, i32 4}
