; /*!
; [test]
; kernel_name: copy
; global_size: 1
; arg_in: 0 buffer int[2] 0 0
; arg_in: 1 int 9
; arg_out: 0 buffer int[2] 1 0
;
; [test]
; kernel_name: copy
; global_size: 1
; arg_in: 0 buffer int[2] 0 0
; arg_in: 1 int 3
; arg_out: 0 buffer int[2] 1 4
; !*/
target triple = "spir64"

define internal i32 @checked(i32 %x) noinline {
  %fits = icmp ult i32 %x, 8
  br i1 %fits, label %good, label %bad
bad:
  call void @llvm.trap()
  unreachable
good:
  ret i32 %x
}

define internal i32 @next(i32 %x) noinline {
  %same = call i32 @checked(i32 %x)
  %next = add i32 %same, 1
  ret i32 %next
}

define spir_kernel void @copy(ptr addrspace(1) %out, i32 %x) {
  store i32 1, ptr addrspace(1) %out
  %value = call i32 @next(i32 %x)
  %marked = or i32 %value, 4
  %second = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %marked, ptr addrspace(1) %second
  ret void
}

declare void @llvm.trap()
