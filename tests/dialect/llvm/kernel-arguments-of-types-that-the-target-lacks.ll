; The host passes the same arguments with the same bytes, whatever they become inside.
; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer int[8] 8 9 10 11 12 13 14 -2
; arg_in: 1 uchar 1
; arg_in: 2 int8 1 2 3 4 5 6 7 8
; arg_in: 3 uint 0x55fffffe
; !*/

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, i1 %flag, <8 x i32> %wide, i24 %odd) {
  %sum = add <8 x i32> %wide, splat (i32 7)
  %signed = sext i24 %odd to i32
  %last = select i1 %flag, i32 %signed, i32 0
  %all = insertelement <8 x i32> %sum, i32 %last, i32 7
  store <8 x i32> %all, ptr addrspace(1) %out
  ret void
}
