; The host may overwrite `@scale`, so it needs a name that the host finds, and 3 must not be folded in.
; emit(vulkan): reflection
; check(vulkan): "name": "scale"
; check(vulkan): "size": 4
; check(opencl): LinkageAttributes "scale" Export
; check-not(opencl): OpDecorate {{%\w+}} Constant

target triple = "spir64"

@scale = internal addrspace(1) externally_initialized constant i32 3

define spir_kernel void @k(ptr addrspace(1) %out) {
  %scale = load i32, ptr addrspace(1) @scale
  store i32 %scale, ptr addrspace(1) %out
  ret void
}
