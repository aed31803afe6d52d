; Fixed-point products and quotients keep their scale and saturate.
; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_in: 0 buffer uint[3] repeat 0
; arg_out: 0 buffer uint[3] 0xfffb0000 0xffffffff 0xfffec000
; arg_in: 1 buffer uint[2] 0x28000 0xfffe0000
; !*/

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %a = load i32, ptr addrspace(1) %in
  %second = getelementptr i32, ptr addrspace(1) %in, i64 1
  %b = load i32, ptr addrspace(1) %second
  %product = call i32 @llvm.smul.fix.i32(i32 %a, i32 %b, i32 16)
  store i32 %product, ptr addrspace(1) %out, align 4
  %saturated = call i32 @llvm.umul.fix.sat.i32(i32 %a, i32 %b, i32 16)
  %out.1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %saturated, ptr addrspace(1) %out.1, align 4
  %quotient = call i32 @llvm.sdiv.fix.i32(i32 %a, i32 %b, i32 16)
  %out.2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i32 %quotient, ptr addrspace(1) %out.2, align 4
  ret void
}

declare i32 @llvm.smul.fix.i32(i32, i32, i32)
declare i32 @llvm.umul.fix.sat.i32(i32, i32, i32)
declare i32 @llvm.sdiv.fix.i32(i32, i32, i32)
