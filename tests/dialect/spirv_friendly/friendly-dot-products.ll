; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer int[6] -6 1018 -6 2147483647 -1 -299994
; arg_in: 1 uint 0x010200FF
; arg_in: 2 uint 0x00FF0004
; !*/

; The bytes are { -1 or 255, 0, 2, 1 } and { 4, 0, -1 or 255, 0 }.
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %x, i32 %y) {
  %signed = call i32 @__spirv_SDot(i32 %x, i32 %y, i32 0)
  %mixed = call i32 @__spirv_SUDotKHR(i32 %y, i32 %x, i32 0)
  %xs = bitcast i32 %x to <4 x i8>
  %ys = bitcast i32 %y to <4 x i8>
  %lanes = call i32 @_Z12__spirv_SDotDv4_cS_(<4 x i8> %xs, <4 x i8> %ys)
  %highest = call i32 @__spirv_SDotAccSat(i32 %x, i32 %x, i32 2147483645, i32 0)
  %full = call i32 @__spirv_UDotAccSatKHR(i32 %x, i32 %y, i32 -1000, i32 0)
  %shorts = call i32 @_Z12__spirv_SDotDv2_sS_(<2 x i16> <i16 -300, i16 2>, <2 x i16> <i16 1000, i16 3>)
  %a = insertelement <6 x i32> poison, i32 %signed, i32 0
  %b = insertelement <6 x i32> %a, i32 %mixed, i32 1
  %c = insertelement <6 x i32> %b, i32 %lanes, i32 2
  %d = insertelement <6 x i32> %c, i32 %highest, i32 3
  %e = insertelement <6 x i32> %d, i32 %full, i32 4
  %f = insertelement <6 x i32> %e, i32 %shorts, i32 5
  store <6 x i32> %f, ptr addrspace(1) %out, align 4
  ret void
}

declare i32 @__spirv_SDot(i32, i32, i32)
declare i32 @__spirv_SUDotKHR(i32, i32, i32)
declare i32 @_Z12__spirv_SDotDv4_cS_(<4 x i8>, <4 x i8>)
declare i32 @_Z12__spirv_SDotDv2_sS_(<2 x i16>, <2 x i16>)
declare i32 @__spirv_SDotAccSat(i32, i32, i32, i32)
declare i32 @__spirv_UDotAccSatKHR(i32, i32, i32, i32)
