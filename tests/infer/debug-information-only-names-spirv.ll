; In SPIR-V, a variable gives its value a name and no type, in the form of LLVM 3.7 too.
; targets: opencl
; check: OpName %values "values"
; check: OpName %count "count"
; check-not: OpTypeFloat

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %0, i32 %1) {
  call void @llvm.dbg.value(metadata ptr addrspace(1) %0, metadata !0, metadata !DIExpression())
  call void @llvm.dbg.value(metadata i32 %1, i64 0, metadata !3, metadata !DIExpression())
  store i32 %1, ptr addrspace(1) %0
  ret void
}

!0 = !DILocalVariable(name: "values", arg: 1, type: !1)
!1 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !2, size: 64)
!2 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!3 = !DILocalVariable(tag: DW_TAG_arg_variable, name: "count", arg: 2)
