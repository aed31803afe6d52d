; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_in: 1 int -7
; arg_in: 2 float nan
; arg_out: 0 buffer int[3] -1 -1 1
; !*/
; Vulkan leaves `OpSRem` undefined on negative operands, and has no `OpUnordered`.
; check-not(vulkan): OpSRem

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n, float %x) {
  %a = srem i32 %n, 3
  %b = srem i32 %n, -3
  %unordered = fcmp uno float 1.0, %x
  %c = zext i1 %unordered to i32
  %second = getelementptr i32, ptr addrspace(1) %out, i64 1
  %third = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i32 %a, ptr addrspace(1) %out
  store i32 %b, ptr addrspace(1) %second
  store i32 %c, ptr addrspace(1) %third
  ret void
}
