; A private pointer has 32 bits, so 2^30 words further is the same place. A size is also an offset from null.
; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_in: 0 buffer int[2] 1073741826 0
; arg_out: 0 buffer int[2] 30 12
; !*/

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %numbers) {
  %table = alloca [4 x i32], addrspace(5)
  store [4 x i32] [i32 10, i32 20, i32 30, i32 40], ptr addrspace(5) %table
  %index = load i32, ptr addrspace(1) %numbers
  %far = getelementptr i32, ptr addrspace(5) %table, i32 %index
  %back = getelementptr i32, ptr addrspace(5) %far, i32 -1073741824
  %found = load i32, ptr addrspace(5) %back
  store i32 %found, ptr addrspace(1) %numbers
  %end = getelementptr [3 x i32], ptr addrspace(5) null, i32 1
  %size = ptrtoint ptr addrspace(5) %end to i32
  %second = getelementptr i32, ptr addrspace(1) %numbers, i64 1
  store i32 %size, ptr addrspace(1) %second
  ret void
}
