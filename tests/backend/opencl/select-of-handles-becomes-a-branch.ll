; targets: opencl
; check: OpPhi
; check-not: OpSelect
target triple = "spir64"

define target("spirv.Event") @choose(i1 %first, target("spirv.Event") %a, target("spirv.Event") %b) {
  %chosen = select i1 %first, target("spirv.Event") %a, target("spirv.Event") %b
  ret target("spirv.Event") %chosen
}
