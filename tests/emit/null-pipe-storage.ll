; SPIR-V has no null of this type.
; targets: opencl
; check: OpUndef
target triple = "spir64"

define target("spirv.PipeStorage") @none() {
  ret target("spirv.PipeStorage") zeroinitializer
}
