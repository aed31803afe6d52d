; /*!
; [test]
; kernel_name: k
; global_size: 2
; arg_in: 0 buffer int[2] 0 1
; arg_out: 0 buffer int[2] 10 1
; !*/

; No generic pointer reaches OpenCL's constant memory, so the table is global.

target triple = "spir64"

@table = internal addrspace(2) constant [2 x i32] [i32 10, i32 20]

define spir_kernel void @k(ptr addrspace(1) %data) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %own = getelementptr i32, ptr addrspace(1) %data, i64 %id
  %x = load i32, ptr addrspace(1) %own
  %first = icmp eq i32 %x, 0
  %other = addrspacecast ptr addrspace(1) %own to ptr addrspace(4)
  %source = select i1 %first, ptr addrspace(4) addrspacecast (ptr addrspace(2) @table to ptr addrspace(4)), ptr addrspace(4) %other
  %result = load i32, ptr addrspace(4) %source
  store i32 %result, ptr addrspace(1) %own
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
