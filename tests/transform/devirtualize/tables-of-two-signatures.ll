; /*!
; [test]
; kernel_name: k
; global_size: 2
; arg_in: 0 buffer int[2] 4 5
; arg_out: 0 buffer int[2] 9 24
; !*/

; Each signature gets a function that switches over its candidates. A driver must not take the two for one.

target triple = "spir64"

@tables = internal addrspace(2) constant [2 x { ptr, ptr }] [{ ptr, ptr } { ptr @twice, ptr @add }, { ptr, ptr } { ptr @square, ptr @subtract }]

define internal i32 @twice(i32 %x) {
  %result = mul i32 %x, 2
  ret i32 %result
}

define internal i32 @square(i32 %x) {
  %result = mul i32 %x, %x
  ret i32 %result
}

define internal i32 @add(i32 %x, i32 %y) {
  %result = add i32 %x, %y
  ret i32 %result
}

define internal i32 @subtract(i32 %x, i32 %y) {
  %result = sub i32 %x, %y
  ret i32 %result
}

define spir_kernel void @k(ptr addrspace(1) %data) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %own = getelementptr i32, ptr addrspace(1) %data, i64 %id
  %x = load i32, ptr addrspace(1) %own
  %first = getelementptr { ptr, ptr }, ptr addrspace(2) @tables, i64 %id, i32 0
  %second = getelementptr { ptr, ptr }, ptr addrspace(2) @tables, i64 %id, i32 1
  %unary = load ptr, ptr addrspace(2) %first
  %binary = load ptr, ptr addrspace(2) %second
  %y = call i32 %unary(i32 %x)
  %z = call i32 %binary(i32 %y, i32 1)
  store i32 %z, ptr addrspace(1) %own
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
