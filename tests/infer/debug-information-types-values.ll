; A variable types the value that it has, unless an expression stands between them or the variable is a `void *`.
; test: infer

define void @f(i64 %bits) !dbg !3 {
  %plain = inttoptr i64 %bits to ptr ; pointee: %plain float
    #dbg_value(ptr %plain, !4, !DIExpression(), !8)
    #dbg_value(ptr %plain, !9, !DIExpression(), !8)
  %behind = inttoptr i64 %bits to ptr ; pointee: %behind i8 (no-evidence)
    #dbg_value(ptr %behind, !4, !DIExpression(DW_OP_deref), !8)
  %endless = inttoptr i64 %bits to ptr ; pointee: %endless i8 (no-evidence)
    #dbg_value(ptr %endless, !10, !DIExpression(), !8)
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1)
!1 = !DIFile(filename: "f.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocalVariable(name: "values", scope: !3, type: !5)
!5 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !6, size: 64)
!6 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!7 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 64)
!8 = !DILocation(line: 1, scope: !3)
!9 = !DILocalVariable(name: "any", scope: !3, type: !7)
!10 = !DILocalVariable(name: "endless", scope: !3, type: !11)
!11 = distinct !DIDerivedType(tag: DW_TAG_typedef, name: "self", baseType: !11)
