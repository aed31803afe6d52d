; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_in: 0 buffer int[2] 1 0
; arg_out: 0 buffer int[2] 1 21
; !*/
; targets: opencl
; check: %table = OpVariable {{%\w+}} UniformConstant
; check: %data = OpFunctionParameter %_ptr_CrossWorkgroup

; Space 0 is generic, also in a kernel's arguments, and 4 is constant.

target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@table = internal addrspace(4) constant [2 x i32] [i32 10, i32 20]

define ptx_kernel void @k(ptr %data) {
  %cells = alloca [2 x i32]
  %x = load i32, ptr %data
  %cell = getelementptr i32, ptr %cells, i32 %x
  store i32 %x, ptr %cell
  %element = getelementptr i32, ptr addrspace(4) @table, i32 %x
  %a = load i32, ptr addrspace(4) %element
  %b = load i32, ptr %cell
  %result = add i32 %a, %b
  %own = getelementptr i32, ptr %data, i64 1
  store i32 %result, ptr %own
  ret void
}
