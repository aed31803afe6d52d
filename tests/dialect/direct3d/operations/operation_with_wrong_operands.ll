; targets: vulkan
; refuse: the call does not have the result and the operands of DXIL's Sqrt

target triple = "dxil-ms-dx"

define void @main() {
  %root = call i32 @dx.op.unary.i32(i32 24, i32 9)
  ret void
}

declare i32 @dx.op.unary.i32(i32, i32)

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}

!0 = !{!"cs", i32 6, i32 0}
!1 = !{void ()* @main, !"main", null, null, !{i32 4, !{i32 1, i32 1, i32 1}}}
