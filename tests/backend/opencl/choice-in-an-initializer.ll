; The condition of a constant `select` may hide pointers.
; targets: opencl
; check: OpSpecConstantOp {{%\w+}} Select
target triple = "spir64"

@a = addrspace(1) global i32 0
@b = external addrspace(1) global i32
@choice = addrspace(1) global i32 select (i1 icmp eq (i32 addrspace(1)* @b, i32 addrspace(1)* null), i32 1, i32 2)
