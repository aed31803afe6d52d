; A softmax from Triton, on two waves of 32.
; /*!
; [test]
; kernel_name: softmax
; global_size: 128 0 0
; local_size: 64 0 0
; arg_in: 0 buffer float[140] -0.5 -1.5 -0.5 -0.5 -0.25 1.5 1.75 -0.5 1.5 0.5 -0.25 0 1.5 0 -0.25 1.5 -1.25 -1.25 -1.75 -1.5 0.75 -0.75 -1.5 -0.5 -2 0.5 1.5 1.5 -0.25 -1.25 -1 -1 -1 -1.25 -2 -0.25 0 -1 -1 1 1.25 1.5 0.75 0.5 0.25 -2 -0.25 -0.25 1.75 0 0.25 -1 -0.5 -0.5 1 -0.5 -1.25 -1.5 -0.75 -1.75 0.5 -0.25 -1.75 1 1.5 -1 0 0.25 -2 -2 1.75 1.5 -1.5 1.5 0 1.5 0.25 -0.75 -1.25 -0.5 0.25 -1.25 -0.75 -1.5 -1 -1.25 1.5 0.25 -2 1.5 -0.25 0 1.5 -1.5 0 -0.25 0.75 0.75 -0.25 -0.75 1 -0.5 -0.5 -0.25 1.75 0 0.25 1.25 -2 1.25 -2 -0.75 0 -1.5 -1 -1.5 0 -2 -1.25 -1 0.75 -1.25 0 -2 0.25 0.75 0.75 1.5 -1 0.5 0.5 1.5 -0.25 0 1.5 -1.5 1 -0.5 -1.75 -1.5
; arg_out: 1 buffer float[140] 0.006265 0.002305 0.006265 0.006265 0.008044 0.046292 0.05944 0.006265 0.046292 0.01703 0.008044 0.010329 0.046292 0.010329 0.008044 0.046292 0.002959 0.002959 0.001795 0.002305 0.021867 0.004879 0.002305 0.006265 0.001398 0.01703 0.046292 0.046292 0.008044 0.002959 0.0038 0.0038 0.0038 0.002959 0.001398 0.008044 0.010329 0.0038 0.0038 0.028077 0.036052 0.046292 0.021867 0.01703 0.013263 0.001398 0.008044 0.008044 0.05944 0.010329 0.013263 0.0038 0.006265 0.006265 0.028077 0.006265 0.002959 0.002305 0.004879 0.001795 0.01703 0.008044 0.001795 0.028077 0.046292 0.0038 0.010329 0.013263 0.001398 0.001398 0.054243 0.042244 0.002103 0.042244 0.009426 0.042244 0.012103 0.004452 0.002701 0.005717 0.012103 0.002701 0.004452 0.002103 0.003468 0.002701 0.042244 0.012103 0.001276 0.042244 0.007341 0.009426 0.042244 0.002103 0.009426 0.007341 0.019955 0.019955 0.007341 0.004452 0.025622 0.005717 0.005717 0.007341 0.054243 0.009426 0.012103 0.0329 0.001276 0.0329 0.001276 0.004452 0.009426 0.002103 0.003468 0.002103 0.009426 0.001276 0.002701 0.003468 0.019955 0.002701 0.009426 0.001276 0.012103 0.019955 0.019955 0.042244 0.003468 0.015541 0.015541 0.042244 0.007341 0.009426 0.042244 0.002103 0.025622 0.005717 0.001638 0.002103 tolerance 1e-05
; arg_in: 2 int 70
; arg_in: 3 buffer uint[1] 0
; arg_in: 4 buffer uint[1] 0
; arg_in: 5 buffer uchar[8] NULL
; !*/
; environment(opencl): POCL_WORK_GROUP_METHOD=cbs

source_filename = "LLVMDialectModule"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgpu11.00-amd-amdhsa"

@global_smem = external local_unnamed_addr addrspace(3) global [0 x i8], align 16

declare float @llvm.exp2.f32(float) #0

define amdgpu_kernel void @softmax(ptr addrspace(1) inreg nofree readonly captures(none) %0, ptr addrspace(1) inreg nofree writeonly captures(none) %1, i32 inreg %2, ptr addrspace(1) inreg nofree readnone captures(none) %3, ptr addrspace(1) inreg nofree readnone captures(none) %4) local_unnamed_addr #1 {
  %6 = tail call i32 @llvm.amdgcn.workitem.id.x()
  %7 = tail call i32 @llvm.amdgcn.readfirstlane.i32(i32 %6)
  %8 = and i32 %7, 32
  %9 = and i32 %6, 31
  %10 = or disjoint i32 %8, %9
  %11 = or disjoint i32 %10, 64
  %12 = tail call i32 @llvm.amdgcn.workgroup.id.x()
  %13 = mul i32 %2, %12
  %14 = add i32 %10, %13
  %15 = add i32 %11, %13
  %16 = icmp slt i32 %10, %2
  %17 = icmp slt i32 %11, %2
  %18 = sext i32 %15 to i64
  %19 = getelementptr [4 x i8], ptr addrspace(1) %0, i64 %18
  br i1 %16, label %20, label %24

20:                                               ; preds = %5
  %21 = sext i32 %14 to i64
  %22 = getelementptr [4 x i8], ptr addrspace(1) %0, i64 %21
  %23 = load <1 x float>, ptr addrspace(1) %22, align 4
  br label %24

24:                                               ; preds = %20, %5
  %25 = phi <1 x float> [ %23, %20 ], [ splat (float -inf), %5 ]
  %26 = extractelement <1 x float> %25, i64 0
  br i1 %17, label %27, label %29

27:                                               ; preds = %24
  %28 = load <1 x float>, ptr addrspace(1) %19, align 4
  br label %29

29:                                               ; preds = %27, %24
  %30 = phi <1 x float> [ %28, %27 ], [ splat (float -inf), %24 ]
  %31 = extractelement <1 x float> %30, i64 0
  %32 = tail call float @llvm.maxnum.f32(float %26, float %31)
  %33 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %32, i32 280, i32 15, i32 15, i1 true)
  %34 = tail call float @llvm.maxnum.f32(float %32, float %33)
  %35 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %34, i32 276, i32 15, i32 15, i1 true)
  %36 = tail call float @llvm.maxnum.f32(float %34, float %35)
  %37 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %36, i32 274, i32 15, i32 15, i1 true)
  %38 = tail call float @llvm.maxnum.f32(float %36, float %37)
  %39 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %38, i32 273, i32 15, i32 15, i1 true)
  %40 = tail call float @llvm.maxnum.f32(float %38, float %39)
  %41 = bitcast float %40 to i32
  %42 = tail call i32 @llvm.amdgcn.permlanex16.i32(i32 poison, i32 %41, i32 -1, i32 -1, i1 true, i1 false)
  %43 = bitcast i32 %42 to float
  %44 = tail call float @llvm.maxnum.f32(float %40, float %43)
  %45 = tail call float @llvm.amdgcn.readlane.f32(float %44, i32 31)
  %46 = lshr exact i32 %8, 3
  %47 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %46
  %48 = insertelement <1 x float> poison, float %45, i64 0
  store <1 x float> %48, ptr addrspace(3) %47, align 4
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %49 = shl nuw nsw i32 %6, 2
  %50 = and i32 %49, 4
  %51 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %50
  %52 = load <1 x float>, ptr addrspace(3) %51, align 4
  %53 = extractelement <1 x float> %52, i64 0
  %54 = bitcast float %53 to i32
  %55 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %54, i32 353, i32 15, i32 15, i1 true)
  %56 = bitcast i32 %55 to float
  %57 = tail call float @llvm.maxnum.f32(float %53, float %56)
  %58 = fsub float %26, %57
  %59 = fsub float %31, %57
  %60 = fmul float %58, f0x3FB8AA3B
  %61 = tail call float @llvm.exp2.f32(float %60)
  %62 = fmul float %59, f0x3FB8AA3B
  %63 = tail call float @llvm.exp2.f32(float %62)
  %64 = getelementptr [4 x i8], ptr addrspace(1) %1, i64 %18
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %65 = fadd float %61, %63
  %66 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %65, i32 280, i32 15, i32 15, i1 true)
  %67 = fadd float %66, %65
  %68 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %67, i32 276, i32 15, i32 15, i1 true)
  %69 = fadd float %68, %67
  %70 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %69, i32 274, i32 15, i32 15, i1 true)
  %71 = fadd float %70, %69
  %72 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %71, i32 273, i32 15, i32 15, i1 true)
  %73 = fadd float %72, %71
  %74 = bitcast float %73 to i32
  %75 = tail call i32 @llvm.amdgcn.permlanex16.i32(i32 poison, i32 %74, i32 -1, i32 -1, i1 true, i1 false)
  %76 = bitcast i32 %75 to float
  %77 = fadd float %73, %76
  %78 = tail call float @llvm.amdgcn.readlane.f32(float %77, i32 31)
  %79 = insertelement <1 x float> poison, float %78, i64 0
  store <1 x float> %79, ptr addrspace(3) %47, align 4
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %80 = load <1 x float>, ptr addrspace(3) %51, align 4
  %81 = extractelement <1 x float> %80, i64 0
  %82 = bitcast float %81 to i32
  %83 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %82, i32 353, i32 15, i32 15, i1 true)
  %84 = bitcast i32 %83 to float
  %85 = fadd float %81, %84
  %86 = fdiv float %63, %85
  br i1 %16, label %87, label %92

87:                                               ; preds = %29
  %88 = fdiv float %61, %85
  %89 = insertelement <1 x float> poison, float %88, i64 0
  %90 = sext i32 %14 to i64
  %91 = getelementptr [4 x i8], ptr addrspace(1) %1, i64 %90
  store <1 x float> %89, ptr addrspace(1) %91, align 4
  br label %92

92:                                               ; preds = %87, %29
  br i1 %17, label %93, label %95

93:                                               ; preds = %92
  %94 = insertelement <1 x float> poison, float %86, i64 0
  store <1 x float> %94, ptr addrspace(1) %64, align 4
  br label %95

95:                                               ; preds = %93, %92
  ret void
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #2

declare i32 @llvm.amdgcn.readfirstlane.i32(i32) #3

declare noundef i32 @llvm.amdgcn.workgroup.id.x() #2

declare float @llvm.maxnum.f32(float, float) #0

declare float @llvm.amdgcn.update.dpp.f32(float, float, i32 immarg, i32 immarg, i32 immarg, i1 immarg) #4

declare i32 @llvm.amdgcn.permlanex16.i32(i32, i32, i32, i32, i1 immarg, i1 immarg) #4

declare void @llvm.amdgcn.s.barrier() #5

declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32 immarg, i32 immarg, i32 immarg, i1 immarg) #4

declare float @llvm.amdgcn.readlane.f32(float, i32) #6

attributes #0 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #1 = { mustprogress norecurse nounwind willreturn "amdgpu-cluster-dims"="1,1,1" "amdgpu-flat-work-group-size"="1,64" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "amdgpu-no-wwm" "denormal-fp-math-f32"="ieee" "uniform-work-group-size" }
attributes #2 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { convergent mustprogress nocallback nocreateundeforpoison nofree nounwind willreturn memory(none) }
attributes #4 = { convergent mustprogress nocallback nofree nounwind willreturn memory(none) }
attributes #5 = { convergent mustprogress nocallback nofree nounwind willreturn }
attributes #6 = { convergent nocallback nofree nounwind willreturn memory(none) }

!llvm.module.flags = !{!0, !1}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = !{i32 1, !"amdhsa_code_object_version", i32 500}
