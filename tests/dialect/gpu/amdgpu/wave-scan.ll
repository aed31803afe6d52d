; Shuffles, a ballot and lane reads in waves of 32.
; /*!
; [test]
; kernel_name: scan
; global_size: 128 0 0
; local_size: 64 0 0
; arg_in: 0 buffer int[128] 37 32 74 40 77 56 12 50 40 55 57 56 56 86 33 8 68 73 45 81 28 70 65 40 77 93 26 3 61 79 10 59 70 4 62 32 12 37 54 17 30 63 5 43 83 70 87 36 97 5 40 70 83 72 71 8 39 46 74 45 65 90 52 59 50 30 27 87 36 32 40 71 70 18 4 21 3 14 46 81 72 18 69 26 44 20 78 79 75 49 79 20 87 89 97 80 51 30 28 32 36 10 62 9 75 71 75 81 76 68 26 24 12 84 98 24 28 25 91 65 41 24 42 78 39 32 19 84
; arg_out: 1 buffer int[128] 37 69 143 183 260 316 328 378 418 473 530 586 642 728 761 769 837 910 955 1036 1064 1134 1199 1239 1316 1409 1435 1438 1499 1578 1588 1647 70 74 136 168 180 217 271 288 318 381 386 429 512 582 669 705 802 807 847 917 1000 1072 1143 1151 1190 1236 1310 1355 1420 1510 1562 1621 50 80 107 194 230 262 302 373 443 461 465 486 489 503 549 630 702 720 789 815 859 879 957 1036 1111 1160 1239 1259 1346 1435 1532 1612 51 81 109 141 177 187 249 258 333 404 479 560 636 704 730 754 766 850 948 972 1000 1025 1116 1181 1222 1246 1288 1366 1405 1437 1456 1540
; arg_out: 2 buffer uint[4] 3142469137 2572377760 2005178508 1373638529
; arg_out: 3 buffer int[128] 3710 3710 3710 3710 3710 3710 3710 3710 3710 3710 3710 3710 3710 3710 3710 3710 3710 3710 3710 3710 3710 3710 3710 3710 3710 3710 3710 3710 3710 3710 3710 3710 7052 7052 7052 7052 7052 7052 7052 7052 7052 7052 7052 7052 7052 7052 7052 7052 7052 7052 7052 7052 7052 7052 7052 7052 7052 7052 7052 7052 7052 7052 7052 7052 5097 5097 5097 5097 5097 5097 5097 5097 5097 5097 5097 5097 5097 5097 5097 5097 5097 5097 5097 5097 5097 5097 5097 5097 5097 5097 5097 5097 5097 5097 5097 5097 5119 5119 5119 5119 5119 5119 5119 5119 5119 5119 5119 5119 5119 5119 5119 5119 5119 5119 5119 5119 5119 5119 5119 5119 5119 5119 5119 5119 5119 5119 5119 5119
; !*/

source_filename = "hip-wave-scan.hip"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

@__hip_cuid_2c3232e898d1e8d1 = addrspace(1) global i8 0
@llvm.compiler.used = appending addrspace(1) global [1 x ptr] [ptr addrspacecast (ptr addrspace(1) @__hip_cuid_2c3232e898d1e8d1 to ptr)], section "llvm.metadata"

define protected amdgpu_kernel void @scan(ptr addrspace(1) noundef readonly captures(none) %0, ptr addrspace(1) noundef writeonly captures(none) %1, ptr addrspace(1) noundef writeonly captures(none) %2, ptr addrspace(1) noundef writeonly captures(none) %3) local_unnamed_addr #0 {
  %5 = tail call i32 @llvm.amdgcn.workgroup.id.x()
  %6 = tail call align 8 dereferenceable(256) ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %7 = getelementptr inbounds nuw i8, ptr addrspace(4) %6, i64 12
  %8 = load i16, ptr addrspace(4) %7, align 4, !range !9, !invariant.load !10, !noundef !10
  %9 = zext nneg i16 %8 to i32
  %10 = mul i32 %5, %9
  %11 = tail call i32 @llvm.amdgcn.workitem.id.x()
  %12 = add i32 %10, %11
  %13 = tail call noundef i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %14 = sext i32 %12 to i64
  %15 = getelementptr inbounds i32, ptr addrspace(1) %0, i64 %14
  %16 = load i32, ptr addrspace(1) %15, align 4, !tbaa !5
  %17 = icmp sgt i32 %13, 0
  %18 = sext i1 %17 to i32
  %19 = add i32 %13, %18
  %20 = shl i32 %19, 2
  %21 = tail call noundef i32 @llvm.amdgcn.ds.bpermute(i32 %20, i32 %16)
  %22 = select i1 %17, i32 %21, i32 0
  %23 = add nsw i32 %22, %16
  %24 = icmp slt i32 %13, 2
  %25 = select i1 %24, i32 0, i32 1073741822
  %26 = add i32 %25, %13
  %27 = shl i32 %26, 2
  %28 = tail call noundef i32 @llvm.amdgcn.ds.bpermute(i32 %27, i32 %23)
  %29 = select i1 %24, i32 0, i32 %28
  %30 = add nsw i32 %29, %23
  %31 = icmp slt i32 %13, 4
  %32 = select i1 %31, i32 0, i32 1073741820
  %33 = add i32 %32, %13
  %34 = shl i32 %33, 2
  %35 = tail call noundef i32 @llvm.amdgcn.ds.bpermute(i32 %34, i32 %30)
  %36 = select i1 %31, i32 0, i32 %35
  %37 = add nsw i32 %36, %30
  %38 = icmp slt i32 %13, 8
  %39 = select i1 %38, i32 0, i32 1073741816
  %40 = add i32 %39, %13
  %41 = shl i32 %40, 2
  %42 = tail call noundef i32 @llvm.amdgcn.ds.bpermute(i32 %41, i32 %37)
  %43 = select i1 %38, i32 0, i32 %42
  %44 = add nsw i32 %43, %37
  %45 = icmp slt i32 %13, 16
  %46 = select i1 %45, i32 0, i32 1073741808
  %47 = add i32 %46, %13
  %48 = shl i32 %47, 2
  %49 = tail call noundef i32 @llvm.amdgcn.ds.bpermute(i32 %48, i32 %44)
  %50 = select i1 %45, i32 0, i32 %49
  %51 = add nsw i32 %50, %44
  %52 = getelementptr inbounds i32, ptr addrspace(1) %1, i64 %14
  store i32 %51, ptr addrspace(1) %52, align 4, !tbaa !5
  %53 = and i32 %16, 1
  %54 = icmp ne i32 %53, 0
  %55 = tail call noundef i32 @llvm.amdgcn.ballot.i32(i1 %54)
  %56 = icmp eq i32 %13, 5
  br i1 %56, label %57, label %61

57:                                               ; preds = %4
  %58 = sdiv i32 %12, 32
  %59 = sext i32 %58 to i64
  %60 = getelementptr inbounds i32, ptr addrspace(1) %2, i64 %59
  store i32 %55, ptr addrspace(1) %60, align 4, !tbaa !5
  br label %61

61:                                               ; preds = %57, %4
  %62 = tail call i32 @llvm.amdgcn.readfirstlane.i32(i32 %16)
  %63 = mul nsw i32 %62, 100
  %64 = tail call i32 @llvm.amdgcn.readlane.i32(i32 %16, i32 30)
  %65 = add nsw i32 %63, %64
  %66 = getelementptr inbounds i32, ptr addrspace(1) %3, i64 %14
  store i32 %65, ptr addrspace(1) %66, align 4, !tbaa !5
  ret void
}

declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

declare noundef align 4 ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr() #1

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

declare i32 @llvm.amdgcn.readfirstlane.i32(i32) #2

declare i32 @llvm.amdgcn.readlane.i32(i32, i32) #3

declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32) #4

declare i32 @llvm.amdgcn.ballot.i32(i1) #2

declare i32 @llvm.amdgcn.ds.bpermute(i32, i32) #3

attributes #0 = { convergent mustprogress nofree norecurse nounwind willreturn memory(argmem: readwrite) "amdgpu-flat-work-group-size"="1,1024" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx1100" "target-features"="+16-bit-insts,+atomic-fadd-rtn-insts,+atomic-fmin-fmax-global-f32,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot10-insts,+dot12-insts,+dot5-insts,+dot7-insts,+dot8-insts,+dot9-insts,+dpp,+gfx10-3-insts,+gfx10-insts,+gfx11-insts,+gfx8-insts,+gfx9-insts,+lerp-inst,+qsad-insts,+sad-insts,+wavefrontsize32" "uniform-work-group-size"="true" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { convergent mustprogress nocallback nocreateundeforpoison nofree nounwind willreturn memory(none) }
attributes #3 = { convergent mustprogress nocallback nofree nounwind willreturn memory(none) }
attributes #4 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind willreturn memory(none) }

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
