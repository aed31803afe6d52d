; The centroid reads the mask, which the signature lists too, with an interpolation of its own.
; targets: vulkan
; check-count: 1 BuiltIn SampleMask
define void @main() {
  %2 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 undef)
  ret void
}
declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32) #0
!dx.shaderModel = !{!3}
!dx.entryPoints = !{!5}
!3 = !{!"ps", i32 6, i32 0}
!4 = !{[7 x i32] [i32 5, i32 1, i32 1, i32 0, i32 0, i32 0, i32 1]}
!5 = !{void ()* @main, !"main", !6, null, null}
!6 = !{!7, !12, null}
!7 = !{!8, !11}
!8 = !{i32 0, !"SV_Position", i8 9, i8 3, !9, i8 5, i32 1, i8 4, i32 0, i8 0, !10}
!9 = !{i32 0}
!10 = !{i32 3, i32 1}
!11 = !{i32 1, !"ALPHA", i8 9, i8 14, !9, i8 6, i32 1, i8 1, i32 1, i8 0, !10}
!12 = !{!13}
!13 = !{i32 0, !"SV_Target", i8 9, i8 16, !9, i8 0, i32 1, i8 1, i32 0, i8 0, !10}
