; /*!
; [config]
; name: no OpenCL device has atomics of the Invocation scope
; targets: opencl
; check: OpAtomicIAdd {{%\w+ %\w+}} %uint_2
; !*/

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %counter, ptr addrspace(1) %out) {
  %old = atomicrmw add ptr addrspace(1) %counter, i32 1 syncscope("singlethread") monotonic
  store i32 %old, ptr addrspace(1) %out
  ret void
}
