; ModuleID = 'examples/planes.cl'
source_filename = "examples/planes.cl"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

; Function Attrs: convergent mustprogress nofree norecurse nounwind willreturn memory(read, argmem: readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none)
define dso_local spir_kernel void @pick(ptr addrspace(1) noundef writeonly align 4 captures(none) %out, ptr addrspace(1) noundef align 4 %even, ptr addrspace(1) noundef align 4 %odd, i32 noundef %width) local_unnamed_addr #0 !kernel_arg_addr_space !8 !kernel_arg_access_qual !9 !kernel_arg_type !10 !kernel_arg_base_type !10 !kernel_arg_type_qual !11 {
entry:
  %planes.i = alloca [2 x ptr addrspace(1)], align 8
  call void @llvm.lifetime.start.p0(ptr nonnull %planes.i) #5
  store ptr addrspace(1) %even, ptr %planes.i, align 8, !tbaa !12
  %arrayinit.element.i = getelementptr inbounds nuw i8, ptr %planes.i, i64 8
  store ptr addrspace(1) %odd, ptr %arrayinit.element.i, align 8, !tbaa !12
  %call.i = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #6
  %conv.i = trunc i64 %call.i to i32
  %0 = tail call { i32, i1 } @llvm.smul.with.overflow.i32(i32 %conv.i, i32 %width)
  %1 = extractvalue { i32, i1 } %0, 1
  br i1 %1, label %__clang_ocl_kern_imp_pick.exit, label %if.then.i

if.then.i:                                        ; preds = %entry
  %2 = extractvalue { i32, i1 } %0, 0
  %rem.i = srem i32 %conv.i, 2
  %idxprom.i = sext i32 %rem.i to i64
  %arrayidx.i = getelementptr inbounds ptr addrspace(1), ptr %planes.i, i64 %idxprom.i
  %3 = load ptr addrspace(1), ptr %arrayidx.i, align 8, !tbaa !12
  %add.i = add nsw i32 %2, %conv.i
  %idxprom1.i = sext i32 %add.i to i64
  %arrayidx2.i = getelementptr inbounds float, ptr addrspace(1) %3, i64 %idxprom1.i
  %4 = load float, ptr addrspace(1) %arrayidx2.i, align 4, !tbaa !15
  %idxprom3.i = sext i32 %conv.i to i64
  %arrayidx4.i = getelementptr inbounds float, ptr addrspace(1) %out, i64 %idxprom3.i
  store float %4, ptr addrspace(1) %arrayidx4.i, align 4, !tbaa !15
  br label %__clang_ocl_kern_imp_pick.exit

__clang_ocl_kern_imp_pick.exit:                   ; preds = %entry, %if.then.i
  call void @llvm.lifetime.end.p0(ptr nonnull %planes.i) #5
  ret void
}

; Function Attrs: alwaysinline convergent mustprogress nofree norecurse nounwind willreturn memory(read, argmem: readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none)
define dso_local spir_func void @__clang_ocl_kern_imp_pick(ptr addrspace(1) noundef writeonly align 4 captures(none) %out, ptr addrspace(1) noundef align 4 %even, ptr addrspace(1) noundef align 4 %odd, i32 noundef %width) local_unnamed_addr #1 !kernel_arg_addr_space !8 !kernel_arg_access_qual !9 !kernel_arg_type !10 !kernel_arg_base_type !10 !kernel_arg_type_qual !11 {
entry:
  %planes = alloca [2 x ptr addrspace(1)], align 8
  call void @llvm.lifetime.start.p0(ptr nonnull %planes) #5
  store ptr addrspace(1) %even, ptr %planes, align 8, !tbaa !12
  %arrayinit.element = getelementptr inbounds nuw i8, ptr %planes, i64 8
  store ptr addrspace(1) %odd, ptr %arrayinit.element, align 8, !tbaa !12
  %call = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #6
  %conv = trunc i64 %call to i32
  %0 = tail call { i32, i1 } @llvm.smul.with.overflow.i32(i32 %conv, i32 %width)
  %1 = extractvalue { i32, i1 } %0, 1
  br i1 %1, label %if.end, label %if.then

if.then:                                          ; preds = %entry
  %2 = extractvalue { i32, i1 } %0, 0
  %rem = srem i32 %conv, 2
  %idxprom = sext i32 %rem to i64
  %arrayidx = getelementptr inbounds ptr addrspace(1), ptr %planes, i64 %idxprom
  %3 = load ptr addrspace(1), ptr %arrayidx, align 8, !tbaa !12
  %add = add nsw i32 %2, %conv
  %idxprom1 = sext i32 %add to i64
  %arrayidx2 = getelementptr inbounds float, ptr addrspace(1) %3, i64 %idxprom1
  %4 = load float, ptr addrspace(1) %arrayidx2, align 4, !tbaa !15
  %idxprom3 = sext i32 %conv to i64
  %arrayidx4 = getelementptr inbounds float, ptr addrspace(1) %out, i64 %idxprom3
  store float %4, ptr addrspace(1) %arrayidx4, align 4, !tbaa !15
  br label %if.end

if.end:                                           ; preds = %if.then, %entry
  call void @llvm.lifetime.end.p0(ptr nonnull %planes) #5
  ret void
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #2

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func i64 @_Z13get_global_idj(i32 noundef) local_unnamed_addr #3

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare { i32, i1 } @llvm.smul.with.overflow.i32(i32, i32) #4

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #2

attributes #0 = { convergent mustprogress nofree norecurse nounwind willreturn memory(read, argmem: readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }
attributes #1 = { alwaysinline convergent mustprogress nofree norecurse nounwind willreturn memory(read, argmem: readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }
attributes #2 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #3 = { convergent mustprogress nofree nounwind willreturn memory(none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #4 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #5 = { nounwind }
attributes #6 = { convergent nounwind willreturn memory(none) }

!llvm.module.flags = !{!0, !1}
!opencl.ocl.version = !{!2}
!opencl.spir.version = !{!2}
!llvm.ident = !{!3}
!llvm.errno.tbaa = !{!4}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{i32 1, i32 2}
!3 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!4 = !{!5, !5, i64 0}
!5 = !{!"int", !6, i64 0}
!6 = !{!"omnipotent char", !7, i64 0}
!7 = !{!"Simple C/C++ TBAA"}
!8 = !{i32 1, i32 1, i32 1, i32 0}
!9 = !{!"none", !"none", !"none", !"none"}
!10 = !{!"float*", !"float*", !"float*", !"int"}
!11 = !{!"", !"", !"", !""}
!12 = !{!13, !13, i64 0}
!13 = !{!"p1 float", !14, i64 0}
!14 = !{!"any pointer", !6, i64 0}
!15 = !{!16, !16, i64 0}
!16 = !{!"float", !6, i64 0}
