; refuse: a SPIR-V decoration is unknown or malformed
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, float %x) {
  %n = fptosi float %x to i32, !spirv.Decorations !{!{i32 39, i32 1}, !{i32 39, i32 2}}
  store i32 %n, ptr addrspace(1) %out
  ret void
}
