; Definitions are exported and declarations imported. A name that is not UTF-8 keeps LLVM's escapes.
; targets: opencl
; emit: spirv-text
; check: OpName {{%\d+}} "caf\\E9"
; check: LinkageAttributes "say \"hi\"" Export
; check: LinkageAttributes "limit" Import
; check: LinkageAttributes "second" Export
; check: OpSpecConstantOp {{%\d+ .*}}PtrAccessChain
; check: OpExtInst {{%\d+ %\d+}} fabs
; check-not: unused
; check-not: cannot be disassembled

target triple = "spir64"

@limit = external addrspace(1) global float
@unused = external addrspace(1) global float
@pairs = internal addrspace(1) global [2 x [2 x i32]] zeroinitializer
@second = addrspace(1) global ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @pairs, i64 12)

declare float @llvm.fabs.f32(float)

define spir_func float @"say \22hi\22"() {
  %"caf\E9" = load float, ptr addrspace(1) @limit
  %size = call float @llvm.fabs.f32(float %"caf\E9")
  ret float %size
}
