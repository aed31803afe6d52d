; /*!
; [test]
; kernel_name: k
; global_size: 4
; arg_in: 0 buffer int[4] 3 4 5 6
; arg_out: 0 buffer int[4] 6 16 -1 12
; !*/

; The addresses come out of memory, so the call may reach each stored function of its type. One is null.

target triple = "spir64"

@table = internal addrspace(2) constant [4 x ptr] [ptr @twice, ptr @square, ptr null, ptr @other]

define internal i32 @twice(i32 %x) {
  %result = mul i32 %x, 2
  ret i32 %result
}

define internal i32 @square(i32 %x) {
  %result = mul i32 %x, %x
  ret i32 %result
}

define internal void @other() {
  ret void
}

define spir_kernel void @k(ptr addrspace(1) %data) {
entry:
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %own = getelementptr i32, ptr addrspace(1) %data, i64 %id
  %x = load i32, ptr addrspace(1) %own
  %position = urem i32 %x, 3
  %slot = getelementptr ptr, ptr addrspace(2) @table, i32 %position
  %callee = load ptr, ptr addrspace(2) %slot
  %missing = icmp eq ptr %callee, null
  br i1 %missing, label %done, label %call
call:
  %value = call i32 %callee(i32 %x)
  br label %done
done:
  %result = phi i32 [ -1, %entry ], [ %value, %call ]
  store i32 %result, ptr addrspace(1) %own
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
