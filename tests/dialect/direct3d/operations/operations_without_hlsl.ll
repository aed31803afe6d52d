; /*!
; [config]
; name: the operations that HLSL cannot spell, as translators from older bytecode write them
; targets: vulkan
; [test]
; kernel_name: entry
; global_size: 1
; arg_out: 0 buffer uint[24] 2 8 0 0x57654321 0xffffffe1 0xfffffff8 0 2 0xfffffff8 0x76543210 8 0x76543210 5 1 \
;     0xffffffff 0xffffffff 0xfffffff8 1 0x08765432 29 0 1 0 1
; arg_in: 1 buffer uint[8] 0x87654321 0 36 28 7 1 0x3f800000 0x7f800000
; !*/

target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.twoi32 = type { i32, i32 }
%dx.types.i32c = type { i32, i1 }

define void @main() {
  %out = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %in = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 2, i32 0, i32 1, i1 false)
  %word = call i32 @dx.op.cbufferLoad.i32(i32 58, %dx.types.Handle %in, i32 0, i32 4)
  %zero = call i32 @dx.op.cbufferLoad.i32(i32 58, %dx.types.Handle %in, i32 4, i32 4)
  %n36 = call i32 @dx.op.cbufferLoad.i32(i32 58, %dx.types.Handle %in, i32 8, i32 4)
  %n28 = call i32 @dx.op.cbufferLoad.i32(i32 58, %dx.types.Handle %in, i32 12, i32 4)
  %n7 = call i32 @dx.op.cbufferLoad.i32(i32 58, %dx.types.Handle %in, i32 16, i32 4)
  %denormal = call float @dx.op.cbufferLoad.f32(i32 58, %dx.types.Handle %in, i32 20, i32 4)
  %one = call float @dx.op.cbufferLoad.f32(i32 58, %dx.types.Handle %in, i32 24, i32 4)
  %infinity = call float @dx.op.cbufferLoad.f32(i32 58, %dx.types.Handle %in, i32 %n28, i32 4)

  ; A width or an offset of 36 is 4, and a field ends at the top bit.
  %a0 = call i32 @dx.op.tertiary.i32(i32 52, i32 %n36, i32 %n36, i32 %word)               ; = 2
  %a1 = call i32 @dx.op.tertiary.i32(i32 52, i32 %n7, i32 %n28, i32 %word)                ; = 8
  %a2 = call i32 @dx.op.tertiary.i32(i32 52, i32 %zero, i32 %n7, i32 %word)               ; = 0
  %a3 = call i32 @dx.op.quaternary.i32(i32 53, i32 %n7, i32 %n28, i32 -11, i32 %word)     ; = 0x57654321
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 0, i32 undef, i32 %a0, i32 %a1, i32 %a2, i32 %a3, i8 15)
  %b0 = call i32 @dx.op.tertiary.i32(i32 51, i32 6, i32 %zero, i32 %word)                 ; = 0xffffffe1
  %b1 = call i32 @dx.op.tertiary.i32(i32 51, i32 %n7, i32 %n28, i32 %word)                ; = 0xfffffff8
  %b2 = call i32 @dx.op.tertiary.i32(i32 51, i32 %zero, i32 %n28, i32 %word)              ; = 0
  %b3 = call i32 @dx.op.tertiary.i32(i32 51, i32 %n36, i32 %n36, i32 %word)               ; = 2
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 16, i32 undef, i32 %b0, i32 %b1, i32 %b2, i32 %b3, i8 15)

  %signed = call %dx.types.twoi32 @dx.op.binaryWithTwoOuts.i32(i32 41, i32 %word, i32 16)
  %unsigned = call %dx.types.twoi32 @dx.op.binaryWithTwoOuts.i32(i32 42, i32 %word, i32 16)
  %c0 = extractvalue %dx.types.twoi32 %signed, 0                                          ; = 0xfffffff8
  %c1 = extractvalue %dx.types.twoi32 %signed, 1                                          ; = 0x76543210
  %c2 = extractvalue %dx.types.twoi32 %unsigned, 0                                        ; = 8
  %c3 = extractvalue %dx.types.twoi32 %unsigned, 1                                        ; = 0x76543210
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 32, i32 undef, i32 %c0, i32 %c1, i32 %c2, i32 %c3, i8 15)

  %by7 = call %dx.types.twoi32 @dx.op.binaryWithTwoOuts.i32(i32 43, i32 %n36, i32 %n7)
  %by0 = call %dx.types.twoi32 @dx.op.binaryWithTwoOuts.i32(i32 43, i32 %n36, i32 %zero)
  %d0 = extractvalue %dx.types.twoi32 %by7, 0                                             ; = 5
  %d1 = extractvalue %dx.types.twoi32 %by7, 1                                             ; = 1
  %d2 = extractvalue %dx.types.twoi32 %by0, 0                                             ; = 0xffffffff
  %d3 = extractvalue %dx.types.twoi32 %by0, 1                                             ; = 0xffffffff
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 48, i32 undef, i32 %d0, i32 %d1, i32 %d2, i32 %d3, i8 15)

  %difference = call %dx.types.i32c @dx.op.binaryWithCarryOrBorrow.i32(i32 45, i32 %n28, i32 %n36)
  %borrow = extractvalue %dx.types.i32c %difference, 1
  %e0 = extractvalue %dx.types.i32c %difference, 0                                        ; = 0xfffffff8
  %e1 = zext i1 %borrow to i32                                                            ; = 1
  %e2 = lshr i32 %word, %n36                                                              ; = 0x08765432
  %e3 = call i32 @dx.op.unaryBits.i32(i32 33, i32 %n7)                                    ; = 29
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 64, i32 undef, i32 %e0, i32 %e1, i32 %e2, i32 %e3, i8 15)

  %normal0 = call i1 @dx.op.isSpecialFloat.f32(i32 11, float %denormal)
  %normal1 = call i1 @dx.op.isSpecialFloat.f32(i32 11, float %one)
  %normal2 = call i1 @dx.op.isSpecialFloat.f32(i32 11, float %infinity)
  %finite = call i1 @dx.op.isSpecialFloat.f32(i32 10, float %denormal)
  %f0 = zext i1 %normal0 to i32                                                           ; = 0
  %f1 = zext i1 %normal1 to i32                                                           ; = 1
  %f2 = zext i1 %normal2 to i32                                                           ; = 0
  %f3 = zext i1 %finite to i32                                                            ; = 1
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 80, i32 undef, i32 %f0, i32 %f1, i32 %f2, i32 %f3, i8 15)
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare i32 @dx.op.cbufferLoad.i32(i32, %dx.types.Handle, i32, i32)
declare float @dx.op.cbufferLoad.f32(i32, %dx.types.Handle, i32, i32)
declare i32 @dx.op.unaryBits.i32(i32, i32)
declare i32 @dx.op.tertiary.i32(i32, i32, i32, i32)
declare i32 @dx.op.quaternary.i32(i32, i32, i32, i32, i32)
declare %dx.types.twoi32 @dx.op.binaryWithTwoOuts.i32(i32, i32, i32)
declare %dx.types.i32c @dx.op.binaryWithCarryOrBorrow.i32(i32, i32, i32)
declare i1 @dx.op.isSpecialFloat.f32(i32, float)
declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8)

!dx.shaderModel = !{!0}
!dx.resources = !{!1}
!dx.entryPoints = !{!2}

!0 = !{!"cs", i32 6, i32 0}
!1 = !{null, !{!3}, !{!4}, null}
!2 = !{void ()* @main, !"entry", null, !1, !{i32 4, !{i32 1, i32 1, i32 1}}}
!3 = !{i32 0, i32* undef, !"", i32 0, i32 0, i32 1, i32 11, i1 false, i1 false, i1 false, null}
!4 = !{i32 0, i32* undef, !"", i32 0, i32 1, i32 1, i32 32, null}
