; Static and dynamic shared memory with scoped atomics.
; /*!
; [test]
; kernel_name: weigh
; global_size: 48 0 0
; local_size: 16 0 0
; arg_in: 0 buffer int[48] 154 73 131 39 188 17 52 130 3 91 29 197 65 170 63 167 10 10 53 111 32 121 103 10 68 95 182 65 65 43 93 159 70 84 128 20 117 73 118 182 44 77 80 37 77 13 49 102
; arg_in: 1 buffer float[48] 0.25 6.75 4 6.25 2.5 1.25 6 1 1 6.5 6.5 8.5 4.25 2 2 2 1 7 7.5 4.5 6.75 4 7.25 3.25 4.75 0.5 1.75 4.5 1.5 3 0 3.75 1.25 5.25 3.25 6.75 0.75 6 0.25 7.25 2.75 0 2.5 6.5 2.75 5.25 9.25 8.5
; arg_in: 2 buffer float[5] repeat 0
; arg_out: 2 buffer float[5] 35.5 19 52 49.5 34
; arg_in: 3 int 5
; arg_out: 4 buffer int[3] 194 172 169
; arg_in: 5 buffer uint[1] 0
; arg_out: 5 buffer uint[1] 8
; arg_in: 6 buffer uchar[20] NULL
; !*/

source_filename = "hip-shared-histogram.hip"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

@_ZZ5weighE3low = internal addrspace(3) global i32 undef, align 4
@_ZZ5weighE4high = internal addrspace(3) global i32 undef, align 4
@local = external hidden addrspace(3) global [0 x float], align 4
@__hip_cuid_e41fd89477418ced = addrspace(1) global i8 0
@llvm.compiler.used = appending addrspace(1) global [1 x ptr] [ptr addrspacecast (ptr addrspace(1) @__hip_cuid_e41fd89477418ced to ptr)], section "llvm.metadata"

define protected amdgpu_kernel void @weigh(ptr addrspace(1) noundef readonly captures(none) %0, ptr addrspace(1) noundef readonly captures(none) %1, ptr addrspace(1) noundef captures(none) %2, i32 noundef %3, ptr addrspace(1) noundef writeonly captures(none) %4, ptr addrspace(1) noundef captures(none) %5) local_unnamed_addr #0 {
  %7 = tail call i32 @llvm.amdgcn.workitem.id.x()
  %8 = tail call i32 @llvm.amdgcn.workgroup.id.x()
  %9 = tail call align 8 dereferenceable(256) ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %10 = getelementptr inbounds nuw i8, ptr addrspace(4) %9, i64 12
  %11 = load i16, ptr addrspace(4) %10, align 4, !range !9, !invariant.load !10, !noundef !10
  %12 = zext nneg i16 %11 to i32
  %13 = mul i32 %8, %12
  %14 = add i32 %13, %7
  %15 = icmp slt i32 %7, %3
  br i1 %15, label %16, label %18

16:                                               ; preds = %6
  %17 = getelementptr inbounds nuw float, ptr addrspace(3) @local, i32 %7
  store float 0.000000e+00, ptr addrspace(3) %17, align 4, !tbaa !11
  br label %18

18:                                               ; preds = %16, %6
  %19 = icmp eq i32 %7, 0
  br i1 %19, label %20, label %21

20:                                               ; preds = %18
  store i32 1000, ptr addrspace(3) @_ZZ5weighE3low, align 4, !tbaa !5
  store i32 -1000, ptr addrspace(3) @_ZZ5weighE4high, align 4, !tbaa !5
  br label %21

21:                                               ; preds = %20, %18
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %22 = sext i32 %14 to i64
  %23 = getelementptr inbounds i32, ptr addrspace(1) %0, i64 %22
  %24 = load i32, ptr addrspace(1) %23, align 4, !tbaa !5
  %25 = srem i32 %24, %3
  %26 = getelementptr inbounds float, ptr addrspace(3) @local, i32 %25
  %27 = getelementptr inbounds float, ptr addrspace(1) %1, i64 %22
  %28 = load float, ptr addrspace(1) %27, align 4, !tbaa !11
  %29 = atomicrmw fadd ptr addrspace(3) %26, float %28 syncscope("agent") monotonic, align 4, !noalias.addrspace !13, !amdgpu.no.fine.grained.memory !10, !amdgpu.no.remote.memory !10
  %30 = atomicrmw min ptr addrspace(3) @_ZZ5weighE3low, i32 %24 syncscope("agent") monotonic, align 4, !noalias.addrspace !13, !amdgpu.no.fine.grained.memory !10, !amdgpu.no.remote.memory !10
  %31 = atomicrmw max ptr addrspace(3) @_ZZ5weighE4high, i32 %24 syncscope("agent") monotonic, align 4, !noalias.addrspace !13, !amdgpu.no.fine.grained.memory !10, !amdgpu.no.remote.memory !10
  %32 = atomicrmw uinc_wrap ptr addrspace(1) %5, i32 9 syncscope("agent") monotonic, align 4, !amdgpu.no.fine.grained.memory !10
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  br i1 %15, label %33, label %39

33:                                               ; preds = %21
  %34 = zext nneg i32 %7 to i64
  %35 = getelementptr inbounds nuw float, ptr addrspace(3) @local, i32 %7
  %36 = getelementptr inbounds nuw float, ptr addrspace(1) %2, i64 %34
  %37 = load float, ptr addrspace(3) %35, align 4, !tbaa !11
  %38 = atomicrmw fadd ptr addrspace(1) %36, float %37 syncscope("agent") monotonic, align 4, !noalias.addrspace !13, !amdgpu.no.fine.grained.memory !10, !amdgpu.no.remote.memory !10
  br label %39

39:                                               ; preds = %33, %21
  br i1 %19, label %40, label %46

40:                                               ; preds = %39
  %41 = zext i32 %8 to i64
  %42 = getelementptr inbounds nuw i32, ptr addrspace(1) %4, i64 %41
  %43 = load i32, ptr addrspace(3) @_ZZ5weighE4high, align 4, !tbaa !5
  %44 = load i32, ptr addrspace(3) @_ZZ5weighE3low, align 4, !tbaa !5
  %45 = sub nsw i32 %43, %44
  store i32 %45, ptr addrspace(1) %42, align 4, !tbaa !5
  br label %46

46:                                               ; preds = %40, %39
  ret void
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

declare noundef align 4 ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr() #1

declare void @llvm.amdgcn.s.barrier() #2

attributes #0 = { convergent mustprogress nofree norecurse nounwind willreturn "amdgpu-flat-work-group-size"="1,64" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx1100" "target-features"="+16-bit-insts,+atomic-fadd-rtn-insts,+atomic-fmin-fmax-global-f32,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot10-insts,+dot12-insts,+dot5-insts,+dot7-insts,+dot8-insts,+dot9-insts,+dpp,+gfx10-3-insts,+gfx10-insts,+gfx11-insts,+gfx8-insts,+gfx9-insts,+lerp-inst,+qsad-insts,+sad-insts,+wavefrontsize32" "uniform-work-group-size"="true" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { convergent mustprogress nocallback nofree nounwind willreturn }

!llvm.module.flags = !{!0, !1, !2, !3}
!llvm.ident = !{!4}
!llvm.errno.tbaa = !{!5}

!0 = !{i32 1, !"amdhsa_code_object_version", i32 600}
!1 = !{i32 1, !"amdgpu_printf_kind", !"hostcall"}
!2 = !{i32 1, !"wchar_size", i32 4}
!3 = !{i32 8, !"PIC Level", i32 2}
!4 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!5 = !{!6, !6, i64 0}
!6 = !{!"int", !7, i64 0}
!7 = !{!"omnipotent char", !8, i64 0}
!8 = !{!"Simple C++ TBAA"}
!9 = !{i16 1, i16 1025}
!10 = !{}
!11 = !{!12, !12, i64 0}
!12 = !{!"float", !7, i64 0}
!13 = !{i32 5, i32 6}
