; Only the lanes whose mask is set touch memory.
; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_in: 0 buffer uint[25] repeat 0
; arg_out: 0 buffer uint[25] 4 99 20 30 99 10 0 30 2 0 0 20 0 0 0 4 0 99 0 0 5 7 1 30 99
; arg_in: 1 buffer uint[8] 5 2 7 1 4 10 20 30
; !*/

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %local = alloca <5 x i32>
  %values = load <5 x i32>, ptr addrspace(1) %in, align 4
  %mask = trunc <5 x i32> %values to <5 x i1>
  %rest = getelementptr i32, ptr addrspace(1) %in, i64 4
  %loaded = call <5 x i32> @llvm.masked.load.v5i32.p1(ptr addrspace(1) align 4 %rest, <5 x i1> %mask, <5 x i32> splat (i32 99))
  store <5 x i32> %loaded, ptr addrspace(1) %out, align 4
  %sources = getelementptr i32, ptr addrspace(1) %in, <5 x i32> %values
  %gathered = call <5 x i32> @llvm.masked.gather.v5i32.v5p1(<5 x ptr addrspace(1)> align 4 %sources, <5 x i1> %mask, <5 x i32> %values)
  %row.1 = getelementptr i32, ptr addrspace(1) %out, i64 5
  call void @llvm.masked.store.v5i32.p1(<5 x i32> %gathered, ptr addrspace(1) align 4 %row.1, <5 x i1> %mask)
  store <5 x i32> %loaded, ptr %local
  %expanded = call <5 x i32> @llvm.masked.expandload.v5i32(ptr align 4 %local, <5 x i1> %mask, <5 x i32> %values)
  %row.2 = getelementptr i32, ptr addrspace(1) %out, i64 10
  %targets = getelementptr i32, ptr addrspace(1) %row.2, <5 x i32> %values
  call void @llvm.masked.scatter.v5i32.v5p1(<5 x i32> %expanded, <5 x ptr addrspace(1)> align 4 %targets, <5 x i1> %mask)
  %row.4 = getelementptr i32, ptr addrspace(1) %out, i64 20
  call void @llvm.masked.compressstore.v5i32(<5 x i32> %values, ptr align 4 %local, <5 x i1> %mask)
  %compressed = load <5 x i32>, ptr %local
  store <5 x i32> %compressed, ptr addrspace(1) %row.4, align 4
  ret void
}

declare <5 x i32> @llvm.masked.load.v5i32.p1(ptr addrspace(1), <5 x i1>, <5 x i32>)
declare <5 x i32> @llvm.masked.gather.v5i32.v5p1(<5 x ptr addrspace(1)>, <5 x i1>, <5 x i32>)
declare void @llvm.masked.store.v5i32.p1(<5 x i32>, ptr addrspace(1), <5 x i1>)
declare <5 x i32> @llvm.masked.expandload.v5i32(ptr, <5 x i1>, <5 x i32>)
declare void @llvm.masked.scatter.v5i32.v5p1(<5 x i32>, <5 x ptr addrspace(1)>, <5 x i1>)
declare void @llvm.masked.compressstore.v5i32(<5 x i32>, ptr, <5 x i1>)
