; Dynamic shared memory.
; /*!
; [test]
; kernel_name: k
; global_size: 4 0 0
; local_size: 4 0 0
; arg_out: 0 buffer uint[4] 3 2 1 0
; arg_in: 1 buffer uint[4] NULL
; !*/

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

@tile = external addrspace(3) global [0 x i32], align 4

define spir_kernel void @k(ptr addrspace(1) %out) {
  %gid = call spir_func i64 @_Z13get_global_idj(i32 0)
  %i = trunc i64 %gid to i32
  %own = getelementptr i32, ptr addrspace(3) @tile, i64 %gid
  store i32 %i, ptr addrspace(3) %own
  call spir_func void @_Z7barrierj(i32 1)
  %mirror = sub i64 3, %gid
  %other = getelementptr i32, ptr addrspace(3) @tile, i64 %mirror
  %x = load i32, ptr addrspace(3) %other
  %to = getelementptr i32, ptr addrspace(1) %out, i64 %gid
  store i32 %x, ptr addrspace(1) %to
  ret void
}

declare spir_func void @_Z7barrierj(i32) convergent
declare spir_func i64 @_Z13get_global_idj(i32)

!opencl.ocl.version = !{!0}
!0 = !{i32 2, i32 0}
