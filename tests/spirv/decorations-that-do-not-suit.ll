; `Restrict`, `SpecId` and `Constant` mean nothing on a sum, and SPIR-V forbids them there.
; targets: opencl
; check: NoSignedWrap
; check-not: {{Restrict|SpecId|OpDecorate .* Constant}}
target triple = "spir64"

define i32 @next(i32 %x) {
  %next = add i32 %x, 1, !spirv.Decorations !{!{i32 19}, !{i32 1, i32 7}, !{i32 22}, !{i32 4469}}
  ret i32 %next
}
