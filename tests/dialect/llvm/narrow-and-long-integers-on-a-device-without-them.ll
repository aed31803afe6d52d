; A device that has only 32-bit integers gets a module that computes the same in those.
; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_in: 0 buffer uint[10] repeat 0
; arg_out: 0 buffer uint[10] 0x80ff7f01 0x3f010001 0x40000001 0x7d0182fd 0x369d036 0x12345678 0x1234567b \
;   0x3431916f 0 0x5d91a2b4
; arg_in: 1 buffer uint[4] 0x80ff7f01 0xfedcba98 0x12345678 3
; !*/
; targets: vulkan
; flags: --without int8,int16,int64,storage8,storage16
; check-not: OpCapability Int
; check-not: {{OpTypeInt (8|16|64)}}

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %bytes = load <4 x i8>, ptr addrspace(1) %in, align 4
  %halved = sdiv <4 x i8> %bytes, splat (i8 2)
  %sum = call <4 x i8> @llvm.sadd.sat.v4i8(<4 x i8> %bytes, <4 x i8> %halved)
  store <4 x i8> %sum, ptr addrspace(1) %out, align 4
  %shorts = sext <4 x i8> %sum to <4 x i16>
  %squares = mul <4 x i16> %shorts, %shorts
  %out.1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store <4 x i16> %squares, ptr addrspace(1) %out.1, align 4
  %longs = load <2 x i64>, ptr addrspace(1) %in, align 4
  %product = mul <2 x i64> %longs, <i64 -3, i64 4294967297>
  %out.3 = getelementptr i32, ptr addrspace(1) %out, i64 3
  store <2 x i64> %product, ptr addrspace(1) %out.3, align 4
  %long = extractelement <2 x i64> %product, i32 1
  %zeros = call i64 @llvm.ctlz.i64(i64 %long, i1 false)
  %rest = srem i64 %long, 1000000007
  %both = add i64 %zeros, %rest
  %out.7 = getelementptr i32, ptr addrspace(1) %out, i64 7
  store i64 %both, ptr addrspace(1) %out.7, align 4
  %float = sitofp i64 %long to float
  %out.9 = getelementptr i32, ptr addrspace(1) %out, i64 9
  store float %float, ptr addrspace(1) %out.9, align 4
  ret void
}

declare <4 x i8> @llvm.sadd.sat.v4i8(<4 x i8>, <4 x i8>)
declare i64 @llvm.ctlz.i64(i64, i1)
