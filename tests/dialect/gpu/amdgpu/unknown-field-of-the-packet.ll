; This is the address of the host's queue.
; refuse: only the grid's sizes can be read
target triple = "amdgcn-amd-amdhsa"

declare ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %arguments = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %field = getelementptr i8, ptr addrspace(4) %arguments, i64 200
  %queue = load i64, ptr addrspace(4) %field
  store i64 %queue, ptr addrspace(1) %out
  ret void
}
