; targets: vulkan
; refuse: BufferStore does not take this kind of resource

target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }

; The first value stands where a volume's third coordinate would.
define void @main() {
  %volume = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %volume, i32 0, i32 0, i32 1, i32 2, i32 3, i32 4, i8 15)
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8)

!dx.shaderModel = !{!0}
!dx.resources = !{!1}
!dx.entryPoints = !{!2}

!0 = !{!"cs", i32 6, i32 0}
!1 = !{null, !{!3}, null, null}
!2 = !{void ()* @main, !"main", null, !1, !{i32 4, !{i32 1, i32 1, i32 1}}}
!3 = !{i32 0, i32* undef, !"", i32 0, i32 0, i32 1, i32 4, i1 false, i1 false, i1 false, !{i32 0, i32 5}}
