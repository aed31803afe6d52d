; /*!
; [test]
; kernel_name: k
; global_size: 2
; arg_in: 0 buffer int[2] 3 4
; arg_out: 0 buffer int[2] 36 64
; !*/

; `@both` has the type of the call in `@apply` and its address is taken, but it never flows there.

target triple = "spir64"

define internal i32 @twice(i32 %x) {
  %result = mul i32 %x, 2
  ret i32 %result
}

define internal i32 @square(i32 %x) {
  %result = mul i32 %x, %x
  ret i32 %result
}

define internal i32 @apply(ptr %callback, i32 %x) {
  %result = call i32 %callback(i32 %x)
  ret i32 %result
}

define internal i32 @both(i32 %x) {
  %doubled = call i32 @apply(ptr @twice, i32 %x)
  %result = call i32 @apply(ptr @square, i32 %doubled)
  ret i32 %result
}

define internal ptr @choose() {
  ret ptr @both
}

define spir_kernel void @k(ptr addrspace(1) %data) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %own = getelementptr i32, ptr addrspace(1) %data, i64 %id
  %x = load i32, ptr addrspace(1) %own
  %callee = call ptr @choose()
  %result = call i32 %callee(i32 %x)
  store i32 %result, ptr addrspace(1) %own
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
