; AGS spells an intrinsic as a compare-exchange at an address that encodes it.
; targets: vulkan
; refuse: AMD's AGS intrinsics

target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%struct.RWByteAddressBuffer = type { i32 }

define void @main() {
  %magic = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %lane = call i32 @dx.op.atomicCompareExchange.i32(i32 79, %dx.types.Handle %magic, i32 1342177283, i32 undef, i32 undef, i32 0, i32 0)
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare i32 @dx.op.atomicCompareExchange.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32)

!dx.shaderModel = !{!0}
!dx.resources = !{!1}
!dx.entryPoints = !{!2}

!0 = !{!"cs", i32 6, i32 0}
!1 = !{null, !{!3}, null, null}
!2 = !{void ()* @main, !"main", null, !1, !{i32 4, !{i32 1, i32 1, i32 1}}}
!3 = !{i32 0, %struct.RWByteAddressBuffer* undef, !"", i32 2147420894, i32 0, i32 1, i32 11, i1 false, i1 false, i1 false, null}
