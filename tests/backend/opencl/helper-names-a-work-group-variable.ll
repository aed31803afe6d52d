; /*!
; [config]
; name: a helper reads a work-group variable
; [test]
; kernel_name: k
; global_size: 1 0 0
; arg_in: 0 buffer int[2] 5 0
; arg_out: 0 buffer int[2] 5 5
; !*/
target triple = "spir64"
@s = internal addrspace(3) global [4 x i32] undef, align 16
define internal spir_func void @f(ptr addrspace(1) %o) noinline {
  %v = load i32, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @s, i64 4)
  %p = getelementptr i32, ptr addrspace(1) %o, i64 1
  store i32 %v, ptr addrspace(1) %p
  ret void
}
define spir_kernel void @k(ptr addrspace(1) %o) {
  %v = load i32, ptr addrspace(1) %o
  store i32 %v, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @s, i64 4)
  call spir_func void @f(ptr addrspace(1) %o)
  ret void
}
