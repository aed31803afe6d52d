; refuse: the operands of `OpGroupAsyncCopy`
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(3) %to, ptr addrspace(1) %from) {
  call ptr @_Z21async_work_group_copyPU3AS3PiPU3AS1KS_m9ocl_event(ptr addrspace(3) %to, ptr addrspace(1) %from, i64 4, ptr null)
  ret void
}

declare ptr @_Z21async_work_group_copyPU3AS3PiPU3AS1KS_m9ocl_event(ptr addrspace(3), ptr addrspace(1), i64, ptr)
