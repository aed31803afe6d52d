; Integers of 128 bits divide, multiply, shift and convert, in limbs of 64 bits or of 32.
; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_in: 0 buffer uint[23] repeat 0
; arg_out: 0 buffer uint[23] 0x76253650 0xf0000002 0xffffffff 0xffffffff 0xbc412728 0xc1e9aae9 0 0 0xaeafd319 \
;   0x27d27d1d 0xb50f05dc 0x44a121b4 0xffffffe0 0xffffffff 0xffffffff 0xffffffff 0xfc42a482 0xc7afffff 0x5f800000 0 \
;   0 0xdeadbf00 0xf0000001
; arg_in: 1 buffer uint[8] 0x89abcdef 0x1234567 0xdeadbeef 0xf0000001 0x77777777 9 1 0
; !*/
; not-on-webgpu: no `double`
; also(vulkan): --without int64

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %a = load i128, ptr addrspace(1) %in, align 4
  %second = getelementptr i128, ptr addrspace(1) %in, i64 1
  %b = load i128, ptr addrspace(1) %second, align 4
  %quotient = sdiv i128 %a, %b
  store i128 %quotient, ptr addrspace(1) %out, align 4
  %remainder = urem i128 %a, %b
  %out.4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store i128 %remainder, ptr addrspace(1) %out.4, align 4
  %product = mul i128 %a, %b
  %out.8 = getelementptr i32, ptr addrspace(1) %out, i64 8
  store i128 %product, ptr addrspace(1) %out.8, align 4
  %distance = and i128 %b, 127
  %shifted = ashr i128 %a, %distance
  %out.12 = getelementptr i32, ptr addrspace(1) %out, i64 12
  store i128 %shifted, ptr addrspace(1) %out.12, align 4
  %double = sitofp i128 %a to double
  %out.16 = getelementptr i32, ptr addrspace(1) %out, i64 16
  store double %double, ptr addrspace(1) %out.16, align 4
  %float = uitofp i128 %b to float
  %out.18 = getelementptr i32, ptr addrspace(1) %out, i64 18
  store float %float, ptr addrspace(1) %out.18, align 4
  %back = fptosi double %double to i128
  %out.19 = getelementptr i32, ptr addrspace(1) %out, i64 19
  store i128 %back, ptr addrspace(1) %out.19, align 4
  ret void
}
