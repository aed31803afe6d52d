; Hints leave no trace, and the intrinsics that only an optimiser can answer give their safe answers.
; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_in: 0 buffer uint[2] repeat 0
; arg_out: 0 buffer uint[2] 9 0xffffffff
; arg_in: 1 buffer uint[4] 7 8 9 10
; !*/
; not-on-webgpu: observes a buffer
; check-not: OpFunctionCall
; check-not: LinkageAttributes

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %third = getelementptr i8, ptr addrspace(1) %in, i64 11
  %aligned = call ptr addrspace(1) @llvm.ptrmask.p1.i64(ptr addrspace(1) %third, i64 -8)
  call void @llvm.prefetch.p1(ptr addrspace(1) %aligned, i32 0, i32 3, i32 1)
  %x = load i32, ptr addrspace(1) %aligned
  %is_small = icmp ult i32 %x, 100
  call void @llvm.assume(i1 %is_small)
  %expected = call i32 @llvm.expect.i32(i32 %x, i32 1)
  store i32 %expected, ptr addrspace(1) %out, align 4
  %is_constant = call i1 @llvm.is.constant.i32(i32 %x)
  %size = call i32 @llvm.objectsize.i32.p1(ptr addrspace(1) %in, i1 false, i1 true, i1 false)
  %answer = select i1 %is_constant, i32 0, i32 %size
  %out.1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %answer, ptr addrspace(1) %out.1, align 4
  ret void
}

declare ptr addrspace(1) @llvm.ptrmask.p1.i64(ptr addrspace(1), i64)
declare void @llvm.prefetch.p1(ptr addrspace(1), i32, i32, i32)
declare void @llvm.assume(i1)
declare i32 @llvm.expect.i32(i32, i32)
declare i1 @llvm.is.constant.i32(i32)
declare i32 @llvm.objectsize.i32.p1(ptr addrspace(1), i1, i1, i1)
