; targets: opencl
; refuse: `cross` does not exist for these types
; refuse: `s_mul24` does not exist for these types
; refuse: `vstoren` does not take a pointer into this address space
; refuse: `printf` does not take a pointer into this address space
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %format, ptr addrspace(2) %constant) {
  %flat = call <2 x float> @_Z5crossDv2_fS_(<2 x float> zeroinitializer, <2 x float> zeroinitializer)
  %long = call i64 @_Z5mul24ll(i64 1, i64 2)
  call void @_Z7vstore2Dv2_ijPU3AS2i(<2 x i32> zeroinitializer, i32 0, ptr addrspace(2) %constant)
  %written = call i32 (ptr addrspace(1), ...) @printf(ptr addrspace(1) %format)
  ret void
}

declare <2 x float> @_Z5crossDv2_fS_(<2 x float>, <2 x float>)
declare i64 @_Z5mul24ll(i64, i64)
declare void @_Z7vstore2Dv2_ijPU3AS2i(<2 x i32>, i32, ptr addrspace(2))
declare i32 @printf(ptr addrspace(1), ...)
