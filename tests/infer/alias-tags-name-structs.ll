; Optimised code has only byte offsets. Alias tags tell the struct, and what a loaded pointer points at.
; test: infer

%struct.List = type { i32, ptr } ; pointee: 1 float
@unrelated = global %struct.List zeroinitializer

define ptr @items(ptr %list) { ; pointee: %list %struct.List ; pointee: @items float
  %at = getelementptr i8, ptr %list, i64 8
  %items = load ptr, ptr %at, !tbaa !0
  ret ptr %items
}

!0 = !{!1, !3, i64 8}
!1 = !{!"List", !2, i64 0, !3, i64 8}
!2 = !{!"int", !4, i64 0}
!3 = !{!"p1 float", !4, i64 0}
!4 = !{!"Simple C/C++ TBAA"}
