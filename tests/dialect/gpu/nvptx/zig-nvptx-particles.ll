; Structs, vectors and error unions from Zig.
; /*!
; [test]
; kernel_name: step
; global_size: 8 0 0
; local_size: 4 0 0
; arg_in: 0 buffer uint[48] 1082130432 1073741824 1065353216 1065353216 3233808384 3233808384 3231711232 0 1073741824 1082130432 1082130432 1073741824 1073741824 3231711232 3229614080 3 1065353216 1065353216 1073741824 0 3233808384 0 3233808384 1 1073741824 1065353216 1065353216 1082130432 3221225472 3229614080 1065353216 9 1082130432 1077936128 1082130432 1056964608 3231711232 1073741824 3225419776 4294967295 1073741824 1065353216 1065353216 1065353216 1073741824 3221225472 3212836864 4
; arg_out: 0 buffer uint[48] 1065353216 3225419776 3212836864 1065353216 3233808384 1092616192 3229614080 1 1077936128 1056964608 1074790400 1073741824 1073741824 3235905536 3227516928 3 1065353216 1065353216 1073741824 0 3233808384 0 3233808384 1 1065353216 3217031168 1070596096 1082130432 3221225472 1084227584 1067450368 10 1069547520 0 1080033280 1056964608 3231711232 3233808384 3212836864 4294967295 1073741824 1065353216 1065353216 1065353216 1073741824 3221225472 3212836864 4
; arg_in: 1 uint 5
; arg_in: 2 float 0.5
; !*/

source_filename = "zig-nvptx-particles"
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda12.5.0-unknown"

%zig-nvptx-particles.Particle = type { [3 x float], float, [3 x float], i32 }

define ptx_kernel void @step(ptr addrspace(1) captures(none) %0, i32 %1, float %2) local_unnamed_addr #0 {
  %4 = alloca %zig-nvptx-particles.Particle, align 16
  %5 = tail call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %6 = tail call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %7 = mul nuw i32 %5, %6
  %8 = tail call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %9 = add nuw i32 %7, %8
  %.not = icmp ult i32 %9, %1
  br i1 %.not, label %zig-nvptx-particles.inverse.exit, label %common.ret

common.ret:                                       ; preds = %zig-nvptx-particles.inverse.exit, %3, %.critedge
  ret void

zig-nvptx-particles.inverse.exit:                 ; preds = %3
  %10 = zext i32 %9 to i64
  %11 = getelementptr inbounds nuw [32 x i8], ptr addrspace(1) %0, i64 %10
  call void @llvm.memcpy.p0.p1.i64(ptr noundef nonnull align 16 dereferenceable(32) %4, ptr addrspace(1) noundef align 4 dereferenceable(32) %11, i64 32, i1 false)
  %12 = getelementptr inbounds nuw i8, ptr %4, i64 12
  %13 = load float, ptr %12, align 4
  %14 = fcmp une float %13, 0.000000e+00
  br i1 %14, label %15, label %common.ret

15:                                               ; preds = %zig-nvptx-particles.inverse.exit
  %16 = fdiv float 1.000000e+00, %13
  %17 = fmul float %2, %16
  %18 = insertelement <1 x float> poison, float %17, i64 0
  %19 = shufflevector <1 x float> %18, <1 x float> poison, <3 x i32> zeroinitializer
  %20 = getelementptr inbounds nuw i8, ptr %4, i64 16
  %.sroa.0.0.copyload = load <3 x float>, ptr %20, align 16
  %21 = fmul <3 x float> %19, <float 0.000000e+00, float -8.000000e+00, float 2.000000e+00>
  %22 = fadd <3 x float> %21, %.sroa.0.0.copyload
  %.sroa.02.0.copyload = load <3 x float>, ptr %4, align 16
  %23 = insertelement <1 x float> poison, float %2, i64 0
  %24 = shufflevector <1 x float> %23, <1 x float> poison, <3 x i32> zeroinitializer
  %25 = fmul <3 x float> %24, %22
  %26 = fadd <3 x float> %.sroa.02.0.copyload, %25
  %27 = extractelement <3 x float> %26, i64 0
  %28 = extractelement <3 x float> %26, i64 1
  %29 = extractelement <3 x float> %26, i64 2
  store float %27, ptr %4, align 16
  %.sroa.2.0..sroa_idx = getelementptr inbounds nuw i8, ptr %4, i64 4
  store float %28, ptr %.sroa.2.0..sroa_idx, align 4
  %.sroa.3.0..sroa_idx = getelementptr inbounds nuw i8, ptr %4, i64 8
  store float %29, ptr %.sroa.3.0..sroa_idx, align 8
  %30 = extractelement <3 x float> %22, i64 0
  %31 = extractelement <3 x float> %22, i64 1
  %32 = extractelement <3 x float> %22, i64 2
  store float %30, ptr %20, align 16
  %.sroa.25.0..sroa_idx = getelementptr inbounds nuw i8, ptr %4, i64 20
  store float %31, ptr %.sroa.25.0..sroa_idx, align 4
  %.sroa.36.0..sroa_idx = getelementptr inbounds nuw i8, ptr %4, i64 24
  store float %32, ptr %.sroa.36.0..sroa_idx, align 8
  %33 = fcmp olt float %27, 0.000000e+00
  br i1 %33, label %zig-nvptx-particles.lowest.exit, label %34

34:                                               ; preds = %15
  %35 = fcmp olt float %28, 0.000000e+00
  br i1 %35, label %zig-nvptx-particles.lowest.exit, label %36

36:                                               ; preds = %34
  %37 = fcmp olt float %29, 0.000000e+00
  br i1 %37, label %zig-nvptx-particles.lowest.exit, label %.critedge

.critedge:                                        ; preds = %36, %zig-nvptx-particles.lowest.exit
  call void @llvm.memcpy.p1.p0.i64(ptr addrspace(1) noundef align 4 dereferenceable(32) %11, ptr noundef nonnull align 16 dereferenceable(32) %4, i64 32, i1 false)
  br label %common.ret

zig-nvptx-particles.lowest.exit:                  ; preds = %36, %34, %15
  %.sroa.013.0 = phi i64 [ 0, %15 ], [ 2, %36 ], [ 1, %34 ]
  %38 = getelementptr inbounds nuw [4 x i8], ptr %20, i64 %.sroa.013.0
  %39 = load float, ptr %38, align 4
  %40 = fneg float %39
  store float %40, ptr %38, align 4
  %41 = getelementptr inbounds nuw i8, ptr %4, i64 28
  %42 = load i32, ptr %41, align 4
  %43 = tail call i32 @llvm.uadd.sat.i32(i32 %42, i32 1)
  store i32 %43, ptr %41, align 4
  br label %.critedge
}

declare noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() #1

declare noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x() #1

declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x() #1

declare void @llvm.memcpy.p0.p1.i64(ptr noalias writeonly captures(none), ptr addrspace(1) noalias readonly captures(none), i64, i1 immarg) #2

declare i32 @llvm.uadd.sat.i32(i32, i32) #3

declare void @llvm.memcpy.p1.p0.i64(ptr addrspace(1) noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #2

attributes #0 = { mustprogress nofree norecurse noredzone nosync nounwind willreturn memory(argmem: readwrite) "frame-pointer"="all" "target-cpu"="sm_70" "target-features"="+sm_70" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #3 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{}
