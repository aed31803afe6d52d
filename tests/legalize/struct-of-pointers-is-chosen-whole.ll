; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_in: 0 buffer int[1] 1
; arg_out: 0 buffer int[1] 2
; arg_in: 1 buffer int[1] 2
; arg_in: 2 int 1
; !*/
; targets: vulkan
; A value of resources alone becomes its members.
target triple = "spir64-unknown-unknown"

%Ends = type { ptr addrspace(1), ptr addrspace(1) }

define spir_kernel void @k(ptr addrspace(1) %a, ptr addrspace(1) %b, i32 %direction) {
entry:
  %from.a = insertvalue %Ends poison, ptr addrspace(1) %a, 0
  %forward = insertvalue %Ends %from.a, ptr addrspace(1) %b, 1
  %is.forward = icmp eq i32 %direction, 0
  br i1 %is.forward, label %copy, label %turn
turn:
  %from.b = insertvalue %Ends poison, ptr addrspace(1) %b, 0
  %backward = insertvalue %Ends %from.b, ptr addrspace(1) %a, 1
  br label %copy
copy:
  %ends = phi %Ends [ %forward, %entry ], [ %backward, %turn ]
  %from = extractvalue %Ends %ends, 0
  %to = extractvalue %Ends %ends, 1
  %word = load i32, ptr addrspace(1) %from
  store i32 %word, ptr addrspace(1) %to
  ret void
}
