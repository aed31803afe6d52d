; Code that is compiled while its host runs has addresses as constants.
; targets: vulkan
; check-count: 2 OpConvertUToPtr
target triple = "spir64"

@table = addrspace(2) constant [1 x ptr addrspace(1)] [ptr addrspace(1) inttoptr (i64 140737488355328 to ptr addrspace(1))]

define spir_kernel void @k(i32 %index) {
  %slot = getelementptr ptr addrspace(1), ptr addrspace(2) @table, i32 %index
  %from = load ptr addrspace(1), ptr addrspace(2) %slot
  %value = load i32, ptr addrspace(1) %from
  store i32 %value, ptr addrspace(1) inttoptr (i64 140737488351232 to ptr addrspace(1))
  ret void
}
