; /*!
; [test]
; kernel_name: k
; global_size: 1
; arg_in: 0 buffer int[1] 1
; arg_out: 0 buffer int[1] 7
; !*/

; Only a pointer to a struct can be announced ahead, so the field points at the first of the children.

target triple = "spir64"

%Node = type { i32, ptr }

define internal [2 x %Node] @children(ptr %node) noinline {
  %field = getelementptr %Node, ptr %node, i32 0, i32 1
  %children = load ptr, ptr %field
  %both = load [2 x %Node], ptr %children
  ret [2 x %Node] %both
}

define spir_kernel void @k(ptr addrspace(1) %data) {
  %root = alloca %Node
  %leaves = alloca [2 x %Node]
  store [2 x %Node] [%Node { i32 5, ptr null }, %Node { i32 7, ptr null }], ptr %leaves
  %field = getelementptr %Node, ptr %root, i32 0, i32 1
  store ptr %leaves, ptr %field
  %both = call [2 x %Node] @children(ptr %root)
  %value = extractvalue [2 x %Node] %both, 1, 0
  store i32 %value, ptr addrspace(1) %data
  ret void
}
