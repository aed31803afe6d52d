; A result that is used at many types is i8*, and each call has a type of its own.
; test: infer

%Node = type { i64, i64 }
%Table = type { double, i32 }

declare ptr @allocate(i64) ; pointee: @allocate i8

define ptr @new_node() { ; pointee: @new_node %Node
  %node = call ptr @allocate(i64 16) ; pointee: %node %Node
  %key = getelementptr %Node, ptr %node, i64 0, i32 1
  ret ptr %node
}

define ptr @new_table() { ; pointee: @new_table %Table
  %table = call ptr @allocate(i64 16)
  %size = getelementptr %Table, ptr %table, i64 0, i32 1
  ret ptr %table
}
