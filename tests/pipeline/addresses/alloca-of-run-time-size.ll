; /*!
; [test]
; kernel_name: k
; global_size: 3
; arg_out: 0 buffer int[3] 0 4 20
; arg_in: 1 buffer int[3] 1 3 5
; !*/

; A variable-length array: squares are stored, then those at even indices are summed.

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %sizes) {
entry:
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %size.at = getelementptr i32, ptr addrspace(1) %sizes, i64 %id
  %n = load i32, ptr addrspace(1) %size.at, align 4
  %mark = call ptr @llvm.stacksave.p0()
  %squares = alloca i32, i32 %n, align 4
  br label %fill
fill:
  %i = phi i32 [ 0, %entry ], [ %i.next, %fill ]
  %square = mul i32 %i, %i
  %to = getelementptr i32, ptr %squares, i32 %i
  store i32 %square, ptr %to, align 4
  %i.next = add i32 %i, 1
  %more = icmp slt i32 %i.next, %n
  br i1 %more, label %fill, label %add
add:
  %j = phi i32 [ 0, %fill ], [ %j.next, %add ]
  %sum = phi i32 [ 0, %fill ], [ %sum.next, %add ]
  %from = getelementptr i32, ptr %squares, i32 %j
  %value = load i32, ptr %from, align 4
  %sum.next = add i32 %sum, %value
  %j.next = add i32 %j, 2
  %again = icmp slt i32 %j.next, %n
  br i1 %again, label %add, label %done
done:
  call void @llvm.stackrestore.p0(ptr %mark)
  %result = getelementptr i32, ptr addrspace(1) %out, i64 %id
  store i32 %sum.next, ptr addrspace(1) %result, align 4
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
declare ptr @llvm.stacksave.p0()
declare void @llvm.stackrestore.p0(ptr)
