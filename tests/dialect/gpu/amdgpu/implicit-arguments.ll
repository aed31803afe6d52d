; Sizes from the implicit arguments and the dispatch packet.
; /*!
; [test]
; kernel_name: shape
; dimensions: 3
; global_size: 8 6 2
; local_size: 4 2 1
; arg_out: 0 buffer uint[96] 0 1 2 3 100 101 102 103 4 5 6 7 104 105 106 107 200 201 202 203 300 301 302 303 204 205 206 207 304 305 306 307 400 401 402 403 500 501 502 503 404 405 406 407 504 505 506 507 600 601 602 603 700 701 702 703 604 605 606 607 704 705 706 707 800 801 802 803 900 901 902 903 804 805 806 807 904 905 906 907 1000 1001 1002 1003 1100 1101 1102 1103 1004 1005 1006 1007 1104 1105 1106 1107
; arg_out: 1 buffer uint[3] 204 302 201
; !*/

source_filename = "hip-implicit-arguments.hip"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

@__hip_cuid_6e0068ce3f853fc3 = addrspace(1) global i8 0
@llvm.compiler.used = appending addrspace(1) global [1 x ptr] [ptr addrspacecast (ptr addrspace(1) @__hip_cuid_6e0068ce3f853fc3 to ptr)], section "llvm.metadata"

define protected amdgpu_kernel void @shape(ptr addrspace(1) noundef writeonly captures(none) %0, ptr addrspace(1) noundef writeonly captures(none) %1) local_unnamed_addr #0 {
  %3 = tail call i32 @llvm.amdgcn.workgroup.id.x()
  %4 = tail call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %5 = getelementptr i8, ptr addrspace(4) %4, i64 12
  %6 = load i16, ptr addrspace(4) %5, align 4, !range !9, !invariant.load !10, !noundef !10
  %7 = zext nneg i16 %6 to i32
  %8 = getelementptr i8, ptr addrspace(4) %4, i64 14
  %9 = load i16, ptr addrspace(4) %8, align 2, !range !9, !invariant.load !10, !noundef !10
  %10 = getelementptr i8, ptr addrspace(4) %4, i64 16
  %11 = load i16, ptr addrspace(4) %10, align 4, !range !9, !invariant.load !10, !noundef !10
  %12 = tail call i32 @llvm.amdgcn.workitem.id.x()
  %13 = tail call i32 @llvm.amdgcn.workgroup.id.y()
  %14 = zext nneg i16 %9 to i32
  %15 = tail call i32 @llvm.amdgcn.workitem.id.y()
  %16 = tail call i32 @llvm.amdgcn.workgroup.id.z()
  %17 = zext nneg i16 %11 to i32
  %18 = mul i32 %16, %17
  %19 = tail call i32 @llvm.amdgcn.workitem.id.z()
  %20 = add i32 %18, %19
  %21 = tail call align 4 dereferenceable(64) ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  %22 = getelementptr inbounds nuw i8, ptr addrspace(4) %21, i64 12
  %23 = load i32, ptr addrspace(4) %22, align 4, !range !11, !invariant.load !10
  %24 = getelementptr inbounds nuw i8, ptr addrspace(4) %21, i64 16
  %25 = load i32, ptr addrspace(4) %24, align 4, !range !11, !invariant.load !10
  %26 = udiv i32 %25, %14
  %27 = mul i32 %20, %26
  %28 = add i32 %27, %13
  %29 = mul i32 %28, %14
  %30 = add i32 %29, %15
  %31 = udiv i32 %23, %7
  %32 = mul i32 %30, %31
  %33 = add i32 %32, %3
  %34 = mul i32 %33, %7
  %35 = add i32 %34, %12
  %36 = shl i32 %13, 1
  %37 = add i32 %36, %3
  %38 = mul i32 %16, 6
  %39 = add i32 %37, %38
  %40 = mul i32 %39, 100
  %41 = shl nuw nsw i32 %15, 2
  %42 = shl nuw nsw i32 %19, 3
  %43 = add nuw nsw i32 %41, %12
  %44 = add nuw nsw i32 %43, %42
  %45 = add i32 %44, %40
  %46 = zext i32 %35 to i64
  %47 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %46
  store i32 %45, ptr addrspace(1) %47, align 4, !tbaa !5
  %48 = icmp ult i32 %35, 3
  br i1 %48, label %49, label %59

49:                                               ; preds = %2
  %50 = getelementptr inbounds nuw i32, ptr addrspace(4) %4, i64 %46
  %51 = load i32, ptr addrspace(4) %50, align 4, !tbaa !5
  %52 = mul i32 %51, 100
  %53 = getelementptr inbounds nuw i16, ptr addrspace(4) %21, i64 %46
  %54 = getelementptr inbounds nuw i8, ptr addrspace(4) %53, i64 4
  %55 = load i16, ptr addrspace(4) %54, align 2, !tbaa !12
  %56 = zext i16 %55 to i32
  %57 = add i32 %52, %56
  %58 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %46
  store i32 %57, ptr addrspace(1) %58, align 4, !tbaa !5
  br label %59

59:                                               ; preds = %49, %2
  ret void
}

declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

declare noundef i32 @llvm.amdgcn.workgroup.id.y() #1

declare noundef i32 @llvm.amdgcn.workgroup.id.z() #1

declare noundef align 4 ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr() #1

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.y() #1

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.z() #1

declare noundef nonnull align 4 ptr addrspace(4) @llvm.amdgcn.dispatch.ptr() #1

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: write) "amdgpu-flat-work-group-size"="1,1024" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-dispatch-id" "amdgpu-no-flat-scratch-init" "amdgpu-no-lds-kernel-id" "amdgpu-no-workgroup-id-x" "amdgpu-no-workitem-id-x" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx1100" "target-features"="+16-bit-insts,+atomic-fadd-rtn-insts,+atomic-fmin-fmax-global-f32,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot10-insts,+dot12-insts,+dot5-insts,+dot7-insts,+dot8-insts,+dot9-insts,+dpp,+gfx10-3-insts,+gfx10-insts,+gfx11-insts,+gfx8-insts,+gfx9-insts,+lerp-inst,+qsad-insts,+sad-insts,+wavefrontsize32" "uniform-work-group-size"="true" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }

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
!11 = !{i32 1, i32 0}
!12 = !{!13, !13, i64 0}
!13 = !{!"short", !7, i64 0}
