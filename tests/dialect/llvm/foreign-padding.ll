; A data layout that aligns `i64` and three-lane vectors otherwise than OpenCL keeps its offsets.
; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_in: 0 buffer uint[6] repeat 0
; arg_out: 0 buffer uint[6] 0x89abcdef 0x1234567 0xfffffe 3 4 5
; arg_in: 1 buffer uint[1] 1
; !*/

target datalayout = "e-i64:32-v96:32"
target triple = "spir64"

%record = type { i1, i64, <3 x i32>, [0 x i16], i24 }

@records = internal addrspace(2) constant [2 x %record] [
  %record zeroinitializer,
  %record { i1 true, i64 81985529216486895, <3 x i32> <i32 3, i32 4, i32 5>, [0 x i16] zeroinitializer, i24 -2 }
]

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %n = load i32, ptr addrspace(1) %in
  %long = getelementptr [2 x %record], ptr addrspace(2) @records, i32 0, i32 %n, i32 1
  %a = load i64, ptr addrspace(2) %long, align 4
  store i64 %a, ptr addrspace(1) %out, align 4
  %odd = getelementptr [2 x %record], ptr addrspace(2) @records, i32 0, i32 %n, i32 4
  %b = load i24, ptr addrspace(2) %odd, align 4
  %out.2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i24 %b, ptr addrspace(1) %out.2, align 4
  %whole = getelementptr [2 x %record], ptr addrspace(2) @records, i32 0, i32 %n
  %record = load %record, ptr addrspace(2) %whole, align 4
  %c = extractvalue %record %record, 2
  %out.3 = getelementptr i32, ptr addrspace(1) %out, i64 3
  store <3 x i32> %c, ptr addrspace(1) %out.3, align 4
  ret void
}
