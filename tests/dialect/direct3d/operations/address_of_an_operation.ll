; targets: vulkan
; The operation outlives its calls, as a number that no call can use.

target triple = "dxil-ms-dx"

@shared = addrspace(3) global i32 undef

define void @main() {
  %address = ptrtoint i32 (i32, i32)* @dx.op.unary.i32 to i32
  store volatile i32 %address, i32 addrspace(3)* @shared
  ret void
}

declare i32 @dx.op.unary.i32(i32, i32)

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}

!0 = !{!"cs", i32 6, i32 0}
!1 = !{void ()* @main, !"main", null, null, !{i32 4, !{i32 1, i32 1, i32 1}}}
