; What LLVM 14 and older spell in their own way.
target triple = "spir64"

%List = type { %Holder*, %List* addrspace(1)*, void (%List)*, %opencl.event_t* }
%Holder = type { %List, [2 x %Holder]* }
%opencl.event_t = type opaque
%opencl.image2d_array_depth_wo_t = type opaque
%opencl.image1d_buffer_ro_t.2 = type opaque
%opencl.image2d_t = type opaque
%opencl.sampler_t = type opaque
%opencl.pipe_ro_t = type opaque
%opencl.reserve_id_t = type opaque
%opencl.clk_event_t = type opaque
%spirv.SampledImage._float_2_0_0_0_1_0_0 = type opaque
%spirv.Pipe._1 = type opaque

@table = addrspace(3) global [8 x float] undef
@list = global %Holder zeroinitializer
@weak = extern_weak global i32
@first = global i32 addrspace(3)* bitcast (float addrspace(3)* getelementptr inbounds ([8 x float], [8 x float] addrspace(3)* @table, i32 0, i32 2) to i32 addrspace(3)*)
@choice = global i32 select (i1 icmp eq (i32* @weak, i32* null), i32 1, i32 udiv (i32 ptrtoint (i32* @weak to i32), i32 3))

define i32* @casts(%List* byval(%List) %list, float* %floats) readnone {
entry:
  br label %first
second:
  store i32 1, i32* %words
  %value = load i32, i32 addrspace(3)* bitcast ([8 x float] addrspace(3)* @table to i32 addrspace(3)*)
  %old = atomicrmw add i32* %words, i32 %value seq_cst
  ret i32* %words
first:
  %bytes = bitcast float* %floats to i8*
  %words = bitcast i8* %bytes to i32*
  call void bitcast (i32* (%List*, float*)* @casts to void (i8*)*)(i8* %bytes)
  call void asm "nop", ""()
  br label %second
}

define void @handles(%opencl.image2d_array_depth_wo_t addrspace(1)* %a, %opencl.image1d_buffer_ro_t.2 addrspace(1)* %b, %opencl.image2d_t addrspace(1)* %c, %opencl.sampler_t addrspace(2)* %d, %opencl.pipe_ro_t addrspace(1)* %e, %spirv.SampledImage._float_2_0_0_0_1_0_0 addrspace(1)* %f, %spirv.Pipe._1 addrspace(1)* %g, %opencl.clk_event_t* %h) {
  %slot = alloca %opencl.reserve_id_t*
  store %opencl.reserve_id_t* inttoptr (i64 -1 to %opencl.reserve_id_t*), %opencl.reserve_id_t** %slot
  %none = icmp eq %opencl.clk_event_t* %h, null
  %bytes = bitcast %opencl.sampler_t addrspace(2)* %d to i8 addrspace(2)*
  %number = ptrtoint %opencl.clk_event_t* %h to i64
  ret void
}

define void @debugged(i32 %0) !dbg !2 {
  call void @llvm.dbg.value(metadata i32 %0, metadata !3, metadata !DIExpression()), !dbg !4
  %2 = add i32 %0, 1, !dbg !4
  call void @llvm.dbg.value(metadata !DIArgList(i32 %0, i32 %2), metadata !3, metadata !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value)), !dbg !4
  ret void
}

declare void @llvm.dbg.value(metadata, metadata, metadata)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!5}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "old.cl", directory: "")
!2 = distinct !DISubprogram(name: "debugged", file: !1, spFlags: DISPFlagDefinition, unit: !0)
!3 = !DILocalVariable(name: "count", arg: 1, scope: !2)
!4 = !DILocation(line: 2, column: 3, scope: !2)
!5 = !{i32 2, !"Debug Info Version", i32 3}
