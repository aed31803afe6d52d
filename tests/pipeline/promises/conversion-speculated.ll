; /*!
; [config]
; name: a conversion out of range is poison, not undefined behaviour
; targets: vulkan
; check: NMin
; check: OpConvertFToU
; !*/

; What the optimiser makes of `x >= 0 && x < 256 ? (uint)x : 0`. The result reaches nothing but one arm of a `select`.

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, float %x) {
  %is_above = fcmp oge float %x, 0.0
  %is_below = fcmp olt float %x, 256.0
  %fits = and i1 %is_above, %is_below
  %whole = fptoui float %x to i32
  %result = select i1 %fits, i32 %whole, i32 0
  store i32 %result, ptr addrspace(1) %out
  ret void
}
