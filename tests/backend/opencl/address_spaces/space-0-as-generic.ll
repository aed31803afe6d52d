; /*!
; [test]
; kernel_name: k
; global_size: 2
; arg_in: 0 buffer int[2] 3 4
; arg_out: 0 buffer int[2] 6 8
; !*/

; Julia casts global pointers to space 0, which is then not private.

target triple = "spir64"

define internal void @double(ptr %p) {
  %x = load i32, ptr %p
  %result = mul i32 %x, 2
  store i32 %result, ptr %p
  ret void
}

define spir_kernel void @k(ptr addrspace(1) %data) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %own = getelementptr i32, ptr addrspace(1) %data, i64 %id
  %flat = addrspacecast ptr addrspace(1) %own to ptr
  call void @double(ptr %flat)
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
