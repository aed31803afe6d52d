; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer int[1] 7
; !*/

target triple = "amdgcn-amd-amdhsa"

@shared = internal addrspace(3) global i32 undef

define internal void @fill({ i32, { ptr addrspace(3) } } %span) noinline {
  %number = extractvalue { i32, { ptr addrspace(3) } } %span, 0
  %start = extractvalue { i32, { ptr addrspace(3) } } %span, 1, 0
  store i32 %number, ptr addrspace(3) %start
  ret void
}

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  call void @fill({ i32, { ptr addrspace(3) } } { i32 7, { ptr addrspace(3) } { ptr addrspace(3) @shared } })
  %number = load i32, ptr addrspace(3) @shared
  store i32 %number, ptr addrspace(1) %out
  ret void
}
