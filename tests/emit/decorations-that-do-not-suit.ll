; `Restrict`, `SpecId` and `Constant` mean nothing on a sum, and SPIR-V forbids them there.
; The same goes for `BindlessImageNV`, and for a rounding mode between integers.
; targets: opencl
; check: NoSignedWrap
; check-not: {{Restrict|SpecId|Bindless|FPRoundingMode|OpDecorate .* Constant}}
target triple = "spir64"

define i64 @next(i32 %x) {
  %next = add i32 %x, 1, !spirv.Decorations !{!{i32 19}, !{i32 1, i32 7}, !{i32 22}, !{i32 5399}, !{i32 4469}}
  %wide = sext i32 %next to i64, !spirv.Decorations !{!{i32 39, i32 1}}
  ret i64 %wide
}
