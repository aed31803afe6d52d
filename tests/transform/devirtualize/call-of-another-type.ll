; /*!
; [test]
; kernel_name: k
; global_size: 2
; arg_in: 0 buffer int[2] 3 4
; arg_out: 0 buffer int[2] 6 8
; !*/

; As old C has them: a wider argument, one too many, and a result under another type.

target triple = "spir64"

define internal i32 @twice(i32 %x) {
  %result = mul i32 %x, 2
  ret i32 %result
}

define spir_kernel void @k(ptr addrspace(1) %data) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %own = getelementptr i32, ptr addrspace(1) %data, i64 %id
  %x = load i32, ptr addrspace(1) %own
  %wide = zext i32 %x to i64
  %bits = call float @twice(i64 %wide, i32 7)
  %result = bitcast float %bits to i32
  store i32 %result, ptr addrspace(1) %own
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
