; Hints type the imports of an OpenCL module too.
; targets: opencl
; flags: --hints {folder}data/kernel.hints
; check: OpTypePointer CrossWorkgroup %v4float
; check-not: %uchar

target triple = "spir64"

declare spir_func void @import(ptr addrspace(1))

define spir_kernel void @k(ptr addrspace(1) %buffer) {
  call spir_func void @import(ptr addrspace(1) %buffer)
  ret void
}
