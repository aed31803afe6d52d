; A module declares what it uses and nothing else, at the lowest version. A half that is only pointed at needs no arithmetic.
; targets: opencl
; check: Version: 1.0
; check: OpCapability Float16Buffer
; check: OpMemoryModel Physical32 OpenCL
; check-count: 3 OpCapability
; check-not: OpExtension

target triple = "spir"

declare spir_func float @_Z10vload_halfjPU3AS1KDh(i32, ptr addrspace(1))

define spir_kernel void @widen(ptr addrspace(1) %from, ptr addrspace(1) %to) {
  %x = call spir_func float @_Z10vload_halfjPU3AS1KDh(i32 0, ptr addrspace(1) %from)
  store float %x, ptr addrspace(1) %to
  ret void
}
