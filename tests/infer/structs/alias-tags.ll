; test: infer
define void @scale(ptr %job, ptr %slot) { ; pointee: %job %struct.Job ; pointee: %slot %struct.Job*
  %at.weights = getelementptr i8, ptr %job, i64 8
  %weights = load ptr, ptr %at.weights, !tbaa !6 ; pointee: %weights float
  store ptr %job, ptr %slot, !tbaa !8
  ret void
}

; A struct that starts with a byte reaches a function of strings, as a `void *` might.
%Flags = type { i8, i32 }
@flags = global %Flags zeroinitializer
@text = constant [2 x i8] c"a\00"

define i8 @letter(ptr %string, i64 %n) { ; pointee: %string i8
  %at = getelementptr i8, ptr %string, i64 %n
  %letter = load i8, ptr %at
  ret i8 %letter
}

define void @both() {
  call i8 @letter(ptr @flags, i64 0)
  call i8 @letter(ptr @text, i64 0)
  call i8 @letter(ptr @text, i64 1)
  ret void
}

!0 = !{!"Simple C/C++ TBAA"}
!1 = !{!"omnipotent char", !0, i64 0}
!2 = !{!"any pointer", !1, i64 0}
!3 = !{!"p1 float", !2, i64 0}
!4 = !{!"int", !1, i64 0}
!5 = !{!"Job", !4, i64 0, !3, i64 8}
!6 = !{!5, !3, i64 8}
!7 = !{!"p1 _ZTS3Job", !2, i64 0}
!8 = !{!7, !7, i64 0}
