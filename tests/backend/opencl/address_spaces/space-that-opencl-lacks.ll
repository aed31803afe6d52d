; targets: opencl
; refuse: `%p` is in address space 22, which OpenCL lacks

target triple = "spir64"

define void @f(ptr addrspace(22) %p) {
  ret void
}
