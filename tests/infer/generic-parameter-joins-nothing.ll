; A parameter that callers use at many types is i8*, and keeps them apart.
; test: infer

%Node = type { ptr, i64 } ; pointee: 0 %Node
%Table = type { double, i32 }

declare void @opaque(ptr)

define void @release(ptr %any) { ; pointee: %any i8
  call void @opaque(ptr %any)
  ret void
}

define void @node(ptr %node) { ; pointee: %node %Node
  %link = getelementptr %Node, ptr %node, i64 0, i32 0 ; pointee: %link %Node*
  store ptr %node, ptr %link
  call void @release(ptr %node)
  ret void
}

define void @table(ptr %table, ptr %counts, ptr %unknown) { ; pointee: %table %Table ; pointee: %counts i16 ; pointee: %unknown i8
  %size = getelementptr %Table, ptr %table, i64 0, i32 1
  store i16 0, ptr %counts
  call void @release(ptr %table)
  call void @release(ptr %counts)
  call void @release(ptr %unknown)
  ret void
}
