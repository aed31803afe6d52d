; targets: vulkan
; refuse: shader model 6.9 is not translated

target triple = "dxil-ms-dx"

define void @main() {
  ret void
}

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}

!0 = !{!"cs", i32 6, i32 9}
!1 = !{void ()* @main, !"main", null, null, !{i32 4, !{i32 1, i32 1, i32 1}}}
