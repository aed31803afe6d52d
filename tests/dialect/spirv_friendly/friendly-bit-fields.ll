; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer char[4] -3 5 -70 0
; arg_in: 1 uchar 0xAA
; !*/

; Vulkan has these instructions for 32 bits only.
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, i8 %x) {
  %signed = call i8 @__spirv_BitFieldSExtract(i8 %x, i8 1, i64 3)
  %unsigned = call i8 @__spirv_BitFieldUExtract(i8 %x, i8 1, i64 3)
  %inserted = call i8 @__spirv_BitFieldInsert(i8 %x, i8 7, i16 4, i16 2)
  %a = insertelement <4 x i8> zeroinitializer, i8 %signed, i32 0
  %b = insertelement <4 x i8> %a, i8 %unsigned, i32 1
  %c = insertelement <4 x i8> %b, i8 %inserted, i32 2
  store <4 x i8> %c, ptr addrspace(1) %out
  ret void
}

declare i8 @__spirv_BitFieldSExtract(i8, i8, i64)
declare i8 @__spirv_BitFieldUExtract(i8, i8, i64)
declare i8 @__spirv_BitFieldInsert(i8, i8, i16, i16)
