; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer int[4] 12 0 0 0
; !*/

; `OpConvertPtrToU` is `ptrtoint`, and pointers are fetched ahead as bytes.
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out) {
  call void @_Z8prefetchPU3AS1KPim(ptr addrspace(1) %out, i64 2)
  store <4 x i32> zeroinitializer, ptr addrspace(1) %out, align 4
  %last = getelementptr i32, ptr addrspace(1) %out, i64 3
  %low = call i32 @_Z21__spirv_ConvertPtrToUPU3AS1i(ptr addrspace(1) %out)
  %high = call i32 @_Z21__spirv_ConvertPtrToUPU3AS1i(ptr addrspace(1) %last)
  %distance = sub i32 %high, %low
  store i32 %distance, ptr addrspace(1) %out
  ret void
}

declare void @_Z8prefetchPU3AS1KPim(ptr addrspace(1), i64)
declare i32 @_Z21__spirv_ConvertPtrToUPU3AS1i(ptr addrspace(1))
