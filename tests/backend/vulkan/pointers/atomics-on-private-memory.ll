; Vulkan has no atomics on private memory, which no other thread can see.
; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_in: 0 buffer int[9] 0 0 0 0 0 0 0 0 0
; arg_in: 1 int 1
; arg_out: 0 buffer int[9] 12 17 15 6 7 -8 3 9 20
; !*/
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %i) {
  %cells = alloca [2 x i32]
  %cell = getelementptr i32, ptr %cells, i32 %i
  store atomic i32 12, ptr %cell monotonic, align 4
  %old0 = atomicrmw add ptr %cell, i32 5 monotonic
  %old1 = atomicrmw sub ptr %cell, i32 2 monotonic
  %old2 = atomicrmw and ptr %cell, i32 6 monotonic
  %old3 = atomicrmw or ptr %cell, i32 1 monotonic
  %old4 = atomicrmw xor ptr %cell, i32 -1 monotonic
  %old5 = atomicrmw max ptr %cell, i32 3 monotonic
  %old6 = atomicrmw umax ptr %cell, i32 9 monotonic
  %pair = cmpxchg ptr %cell, i32 9, i32 20 monotonic monotonic
  %old7 = extractvalue { i32, i1 } %pair, 0
  %old8 = load atomic i32, ptr %cell monotonic, align 4
  %at0 = getelementptr i32, ptr addrspace(1) %out, i32 0
  store i32 %old0, ptr addrspace(1) %at0
  %at1 = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %old1, ptr addrspace(1) %at1
  %at2 = getelementptr i32, ptr addrspace(1) %out, i32 2
  store i32 %old2, ptr addrspace(1) %at2
  %at3 = getelementptr i32, ptr addrspace(1) %out, i32 3
  store i32 %old3, ptr addrspace(1) %at3
  %at4 = getelementptr i32, ptr addrspace(1) %out, i32 4
  store i32 %old4, ptr addrspace(1) %at4
  %at5 = getelementptr i32, ptr addrspace(1) %out, i32 5
  store i32 %old5, ptr addrspace(1) %at5
  %at6 = getelementptr i32, ptr addrspace(1) %out, i32 6
  store i32 %old6, ptr addrspace(1) %at6
  %at7 = getelementptr i32, ptr addrspace(1) %out, i32 7
  store i32 %old7, ptr addrspace(1) %at7
  %at8 = getelementptr i32, ptr addrspace(1) %out, i32 8
  store i32 %old8, ptr addrspace(1) %at8
  ret void
}
