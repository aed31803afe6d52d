; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_in: 0 buffer uint[8] 4026531845 48 0 0 0 0 0 0
; arg_out: 0 buffer uint[8] 4026531845 48 6 201326592 45 1 3 48
; !*/
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %words) {
  %at1 = getelementptr i32, ptr addrspace(1) %words, i32 1
  %at2 = getelementptr i32, ptr addrspace(1) %words, i32 2
  %at3 = getelementptr i32, ptr addrspace(1) %words, i32 3
  %at4 = getelementptr i32, ptr addrspace(1) %words, i32 4
  %at5 = getelementptr i32, ptr addrspace(1) %words, i32 5
  %at6 = getelementptr i32, ptr addrspace(1) %words, i32 6
  %at7 = getelementptr i32, ptr addrspace(1) %words, i32 7
  %x = call i32 @__spirv_Load(ptr addrspace(1) %words, i32 2, i32 4)
  %y = load i32, ptr addrspace(1) %at1

  %ones = call i32 @__spirv_BitCount(i32 %x)
  call void @__spirv_Store(ptr addrspace(1) %at2, i32 %ones)
  %shifted = call i32 @__spirv_ShiftLeftLogical(i32 %y, i32 22)
  store i32 %shifted, ptr addrspace(1) %at3
  %product = call { i32, i32 } @__spirv_UMulExtended(i32 %x, i32 %y)
  %high = extractvalue { i32, i32 } %product, 1
  store i32 %high, ptr addrspace(1) %at4
  %difference = call { i32, i32 } @__spirv_ISubBorrow(i32 %y, i32 %x)
  %borrow = extractvalue { i32, i32 } %difference, 1
  store i32 %borrow, ptr addrspace(1) %at5
  %apart = call i32 @_Z15__spirv_PtrDiffPU3AS1iS0_(ptr addrspace(1) %at4, ptr addrspace(1) %at1)
  store i32 %apart, ptr addrspace(1) %at6
  %same = call i1 @__spirv_PtrEqual(ptr addrspace(1) %at1, ptr addrspace(1) %at2)
  %chosen = call i32 @__spirv_Select(i1 %same, i32 %x, i32 %y)
  store i32 %chosen, ptr addrspace(1) %at7
  ret void
}

declare i32 @__spirv_Load(ptr addrspace(1), i32, i32)
declare void @__spirv_Store(ptr addrspace(1), i32)
declare i32 @__spirv_BitCount(i32)
declare i32 @__spirv_ShiftLeftLogical(i32, i32)
declare { i32, i32 } @__spirv_UMulExtended(i32, i32)
declare { i32, i32 } @__spirv_ISubBorrow(i32, i32)
declare i32 @_Z15__spirv_PtrDiffPU3AS1iS0_(ptr addrspace(1), ptr addrspace(1))
declare i1 @__spirv_PtrEqual(ptr addrspace(1), ptr addrspace(1))
declare i32 @__spirv_Select(i1, i32, i32)
