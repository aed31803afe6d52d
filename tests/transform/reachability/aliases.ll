; /*!
; [test]
; kernel_name: k
; global_size: 2
; arg_in: 0 buffer int[2] 3 4
; arg_out: 0 buffer int[2] 56 58
; !*/
; check(opencl): LinkageAttributes "double" Export

; Aliases of a function, of an alias and of an element, in instructions and in an initializer.

target triple = "spir64"

@table = internal addrspace(2) constant [3 x i32] [i32 10, i32 20, i32 30]
@tail = internal alias i32, getelementptr (i32, ptr addrspace(2) @table, i64 1)
@last = internal alias i32, getelementptr (i32, ptr addrspace(2) @tail, i64 1)
@pointer = internal addrspace(2) constant ptr addrspace(2) @tail
@double = alias i32 (i32), ptr @twice

define internal i32 @twice(i32 %x) {
  %result = mul i32 %x, 2
  ret i32 %result
}

define spir_kernel void @k(ptr addrspace(1) %data) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %own = getelementptr i32, ptr addrspace(1) %data, i64 %id
  %x = load i32, ptr addrspace(1) %own
  %doubled = call i32 @double(i32 %x)
  %thirty = load i32, ptr addrspace(2) @last
  %second = load ptr addrspace(2), ptr addrspace(2) @pointer
  %twenty = load i32, ptr addrspace(2) %second
  %fifty = add i32 %thirty, %twenty
  %result = add i32 %doubled, %fifty
  store i32 %result, ptr addrspace(1) %own
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
