; /*!
; [test]
; kernel_name: k
; global_size: 2
; arg_in: 0 buffer int[2] 0 1
; arg_out: 0 buffer int[2] 10 77
; !*/
; check(opencl): %table = OpVariable {{%\w+}} CrossWorkgroup

; One pointer of space 0 may be to a table or to a local, so on OpenCL the space is generic.

target triple = "spir64"

%Slice = type { ptr, i32 }

@table = private constant [2 x i32] [i32 10, i32 20]
@whole = private constant %Slice { ptr @table, i32 0 }

define internal i32 @element(ptr byval(%Slice) %slice) {
  %both = load %Slice, ptr %slice
  %start = extractvalue %Slice %both, 0
  %index = extractvalue %Slice %both, 1
  %element = getelementptr i32, ptr %start, i32 %index
  %result = load i32, ptr %element
  ret i32 %result
}

define spir_kernel void @k(ptr addrspace(1) %data) {
  %local = alloca [2 x i32]
  %own.slice = alloca %Slice
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %own = getelementptr i32, ptr addrspace(1) %data, i64 %id
  %x = load i32, ptr addrspace(1) %own
  store [2 x i32] [i32 66, i32 77], ptr %local
  %start = insertvalue %Slice poison, ptr %local, 0
  %both = insertvalue %Slice %start, i32 %x, 1
  store %Slice %both, ptr %own.slice
  %first = icmp eq i32 %x, 0
  %slice = select i1 %first, ptr @whole, ptr %own.slice
  %result = call i32 @element(ptr byval(%Slice) %slice)
  store i32 %result, ptr addrspace(1) %own
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
