; Each kind of item, constant and instruction, as LLVM 22 spells it.
source_filename = "opaque_pointers.c"
target datalayout = "e-p3:32:32-i64:64-f80:128"
target triple = "x86_64-unknown-linux-gnu"

module asm "nop"
module asm ".text"

%Node = type { i8, ptr, %Pair }
%Pair = type <{ i8, [2 x i32] }>
%"with \22quotes\22" = type opaque

$shared = comdat any
$own = comdat any

@numbers = internal constant { i1, i7, i64, i128, i128, i200 } { i1 true, i7 -1, i64 -9223372036854775808, i128 -2, i128 u0x10000000000000001, i200 1606938044258990275541962092341162602522202993782792835301375 }
@floats = private unnamed_addr constant { half, half, bfloat, float, float, double, x86_fp80, fp128 } { half 0xH3C01, half 1.5, bfloat 0xR3F80, float 0x7FF4000000000000, float -0.0, double 1.0e-310, x86_fp80 0xK4000C90FDAA22168C235, fp128 0xL00000000000000013FFF000000000000 }
@text = local_unnamed_addr constant [5 x i8] c"a\\\22\FF\00", section ".words", align 4
@data = weak_odr hidden global [3 x i16] [i16 1, i16 -1, i16 3], comdat($shared)
@own = linkonce_odr protected thread_local(initialexec) global [2 x i32] [i32 0, i32 0], comdat
@lanes = addrspace(3) externally_initialized global { <2 x float>, <4 x i8>, <2 x i32>, <2 x i1> } { <2 x float> <float 1.0, float 2.0>, <4 x i8> splat (i8 7), <2 x i32> <i32 undef, i32 1>, <2 x i1> <i1 false, i1 false> }
@node = global %Node { i8 1, ptr getelementptr inbounds (%Node, ptr @node, i32 0, i32 2, i32 1, i32 1), %Pair <{ i8 poison, [2 x i32] [i32 undef, i32 undef] }> }, !spirv.Decorations !0
@distance = global i64 sub (i64 ptrtoint (ptr @text to i64), i64 ptrtoint (ptr @data to i64))
@labels = constant [2 x ptr] [ptr blockaddress(@jumps, %named), ptr blockaddress(@jumps, %1)]
@"\01odd name" = extern_weak global %"with \22quotes\22"
@0 = common global i32 0

@alias = internal alias i8, getelementptr (i8, ptr addrspace(3) @lanes, i32 8)
@chosen = ifunc void (), ptr @chooser

define ptr @chooser() #0 section ".code" align 16 {
  ret ptr null
}

define spir_func noundef float @arithmetic(i32 signext %a, i32 range(i32 0, 9) %b, float nofpclass(nan) %x) !reqd_work_group_size !1 {
  %sum = add nuw nsw i32 %a, %b
  %1 = sdiv exact i32 %sum, -3
  %2 = or disjoint i32 %1, 64
  %3 = trunc nuw i32 %2 to i8
  %4 = zext nneg i8 %3 to i64
  %5 = uitofp i64 %4 to float
  %6 = fmul fast float %5, %x, !fpmath !2
  %7 = frem nnan contract float %6, 0x3FB99999A0000000
  %8 = fneg nsz float %7
  %9 = fcmp ninf ult float %8, %x
  %10 = icmp samesign sle i32 %a, 0
  %11 = select reassoc i1 %9, float %8, float %x
  %12 = freeze float %11
  %20 = fpext arcp float %12 to double
  ret float %12
}

define <2 x i32> @parts({ i8, [2 x <4 x i32>] } %whole, i64 %lane) {
  %vector = extractvalue { i8, [2 x <4 x i32>] } %whole, 1, 1
  %one = extractelement <4 x i32> %vector, i64 %lane
  %changed = insertelement <4 x i32> %vector, i32 %one, i8 2
  %again = insertvalue { i8, [2 x <4 x i32>] } %whole, <4 x i32> %changed, 1, 0
  %picked = shufflevector <4 x i32> %changed, <4 x i32> poison, <2 x i32> <i32 3, i32 poison>
  ret <2 x i32> %picked
}

define void @memory(ptr byval(%Node) align 8 captures(none) %node, ptr addrspace(3) dereferenceable(16) %shared, i32 %n) {
  %local = alloca %Node
  %many = alloca i16, i32 %n, align 2
  %field = getelementptr inbounds nuw %Node, ptr %node, i32 %n, i32 2, i32 1, i64 -1
  %wrapped = getelementptr i32, ptr addrspace(3) %shared, i64 1073741825
  %spread = getelementptr %Node, ptr %node, <2 x i32> <i32 0, i32 1>, <2 x i32> splat (i32 1)
  %word = load volatile i32, ptr %field, align 1, !tbaa !3, !nontemporal !6
  store { ptr, i64 } { ptr @node, i64 ptrtoint (ptr @text to i64) }, ptr addrspace(4) addrspacecast (ptr addrspace(3) @lanes to ptr addrspace(4))
  %seen = load atomic i32, ptr addrspace(3) %shared syncscope("workgroup") acquire, align 4
  store atomic i32 %seen, ptr %field syncscope("singlethread") release, align 4
  %old = atomicrmw volatile fmax ptr %field, float 1.0 syncscope("agent") monotonic
  %pair = cmpxchg weak ptr %field, i64 0, i64 1 acq_rel acquire, align 16
  fence seq_cst
  ret void
}

define i32 @flow(i32 %n) {
entry:
  br label %"the loop"
exit:
  ret i32 %next
"the loop":
  %i = phi i32 [ ptrtoint (ptr @text to i32), %entry ], [ %next, %"the loop" ], [ %next, %"the loop" ], [ 0, %other ]
  %next = add i32 %i, 1
  switch i32 %next, label %exit [
    i32 1, label %"the loop"
    i32 -2, label %"the loop"
    i32 3, label %other
  ], !llvm.loop !7
other:
  br i1 undef, label %"the loop", label %never, !hlsl.controlflow.hint !9
never:
  unreachable
}

define void @jumps(ptr %target) {
  indirectbr ptr %target, [label %named, label %1]
named:
  callbr void asm sideeffect "jmp ${0:l}", "!i"() to label %2 [label %1]
1:
  ret void
2:
  ret void
}

define void @calls(ptr %callee, ...) personality ptr @variadic {
  %1 = tail call fastcc zeroext i8 %callee(ptr sret(%Pair) %callee) #1
  %2 = notail call i32 (ptr, ...) @variadic(ptr @text, double 1.0, i8 inreg %1)
  %3 = call afn float @llvm.experimental.constrained.sqrt.f32(float 2.0, metadata !"round.upward", metadata !"fpexcept.ignore")
  call void @llvm.assume(i1 true) [ "align"(ptr %callee, i64 4) ]
  %4 = va_arg ptr %callee, i32
  invoke cc 11 void @chosen() to label %done unwind label %failed
done:
  ret void
failed:
  %5 = landingpad { ptr, i32 } cleanup catch ptr @text filter [0 x ptr] zeroinitializer
  resume { ptr, i32 } %5
}

define void @debugged(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %0, i32 %kept) !dbg !12 {
    #dbg_value(i32 %kept, !15, !DIExpression(), !16)
  %2 = alloca i32, align 4, !dbg !16
    #dbg_declare(ptr %2, !15, !DIExpression(DW_OP_deref), !16)
  ret void, !dbg !DILocation(line: 9, column: 1, scope: !14)
}

declare i32 @variadic(ptr, ...) memory(argmem: read)
declare float @llvm.experimental.constrained.sqrt.f32(float, metadata, metadata)
declare void @llvm.assume(i1)

attributes #0 = { noinline alignstack=16 uwtable(sync) memory(none) "key"="value" "bare" }
attributes #1 = { nounwind vscale_range(1,2) }

!list = !{!0, !7}
!list = !{!1}
!llvm.dbg.cu = !{!10}
!llvm.module.flags = !{!17}

!0 = !{!{i32 44, i32 8}, null, !"text", ptr @chooser}
!1 = !{i32 1, i32 2, i32 3}
!2 = !{float 2.5}
!3 = !{!4, !4, i64 0}
!4 = !{!"int", !5, i64 0}
!5 = !{!"root"}
!6 = !{i32 1}
!7 = distinct !{!7, !8}
!8 = !{!"llvm.loop.unroll.count", i32 4}
!9 = !{!"hlsl.controlflow.hint", i32 2}
!10 = distinct !DICompileUnit(language: DW_LANG_C11, file: !11, emissionKind: FullDebug)
!11 = !DIFile(filename: "main.c", directory: "/src")
!12 = distinct !DISubprogram(name: "debugged", file: !11, line: 3, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !10)
!13 = !DIFile(filename: "/include/a(b).h", directory: "/src")
!14 = distinct !DILexicalBlock(scope: !12, file: !13, line: 8)
!15 = !DILocalVariable(name: "counter", scope: !12, file: !11, line: 4)
!16 = !DILocation(line: 4, column: 7, scope: !12)
!17 = !{i32 2, !"Debug Info Version", i32 3}
