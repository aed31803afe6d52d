; Barriers that count and vote, in their older spelling.
; /*!
; [test]
; kernel_name: collatz
; global_size: 80 0 0
; local_size: 40 0 0
; arg_in: 0 buffer int[80] 18 9 6 25 5 8 17 20 16 22 2 10 15 11 10 10 2 3 14 12 24 7 22 7 4 5 10 5 23 21 21 11 1 7 12 15 12 16 10 17 11 22 25 8 3 16 17 20 17 18 23 23 24 22 19 23 1 52 20 11 19 13 23 2 17 1 4 21 8 25 9 20 25 8 25 18 25 8 13 19
; arg_out: 1 buffer int[80] 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23191 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240 23240
; !*/

source_filename = "cuda-syncthreads-votes.cu"
target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define dso_local void @collatz(i32* nocapture noundef readonly %0, i32* nocapture noundef writeonly %1) local_unnamed_addr #0 {
  %3 = tail call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() #3
  %4 = tail call i32 @llvm.nvvm.read.ptx.sreg.ntid.x() #3
  %5 = mul i32 %3, %4
  %6 = tail call i32 @llvm.nvvm.read.ptx.sreg.tid.x() #3
  %7 = add i32 %5, %6
  %8 = sext i32 %7 to i64
  %9 = getelementptr inbounds i32, i32* %0, i64 %8
  %10 = load i32, i32* %9, align 4, !tbaa !5
  %11 = and i32 %10, 1
  %12 = tail call i32 @llvm.nvvm.barrier0.popc(i32 %11) #3
  %13 = icmp slt i32 %10, 50
  %14 = zext i1 %13 to i32
  %15 = tail call i32 @llvm.nvvm.barrier0.and(i32 %14) #3
  br label %16

16:                                               ; preds = %32, %2
  %17 = phi i32 [ 0, %2 ], [ %34, %32 ]
  %18 = phi i32 [ %10, %2 ], [ %33, %32 ]
  %19 = icmp ne i32 %18, 1
  %20 = zext i1 %19 to i32
  %21 = tail call i32 @llvm.nvvm.barrier0.or(i32 %20) #3
  %22 = icmp eq i32 %21, 0
  br i1 %22, label %35, label %23

23:                                               ; preds = %16
  br i1 %19, label %24, label %32

24:                                               ; preds = %23
  %25 = and i32 %18, 1
  %26 = icmp eq i32 %25, 0
  br i1 %26, label %30, label %27

27:                                               ; preds = %24
  %28 = mul nsw i32 %18, 3
  %29 = add nsw i32 %28, 1
  br label %32

30:                                               ; preds = %24
  %31 = sdiv i32 %18, 2
  br label %32

32:                                               ; preds = %27, %30, %23
  %33 = phi i32 [ 1, %23 ], [ %29, %27 ], [ %31, %30 ]
  %34 = add nuw nsw i32 %17, 1
  br label %16, !llvm.loop !9

35:                                               ; preds = %16
  %36 = mul nsw i32 %17, 1000
  %37 = mul nsw i32 %12, 10
  %38 = add nsw i32 %36, %37
  %39 = icmp ne i32 %15, 0
  %40 = zext i1 %39 to i32
  %41 = or i32 %38, %40
  %42 = getelementptr inbounds i32, i32* %1, i64 %8
  store i32 %41, i32* %42, align 4, !tbaa !5
  ret void
}

declare i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() #1

declare i32 @llvm.nvvm.read.ptx.sreg.ntid.x() #1

declare i32 @llvm.nvvm.read.ptx.sreg.tid.x() #1

declare i32 @llvm.nvvm.barrier0.popc(i32) #2

declare i32 @llvm.nvvm.barrier0.and(i32) #2

declare i32 @llvm.nvvm.barrier0.or(i32) #2

attributes #0 = { convergent mustprogress norecurse nounwind "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_70" "target-features"="+ptx70,+sm_70" }
attributes #1 = { nofree nosync nounwind readnone speculatable }
attributes #2 = { convergent nounwind }
attributes #3 = { nounwind }

!nvvm.annotations = !{!0}
!llvm.module.flags = !{!1, !2, !3}
!llvm.ident = !{!4}

!0 = !{void (i32*, i32*)* @collatz, !"kernel", i32 1}
!1 = !{i32 1, !"wchar_size", i32 4}
!2 = !{i32 4, !"nvvm-reflect-ftz", i32 0}
!3 = !{i32 7, !"frame-pointer", i32 2}
!4 = !{!"Debian clang version 14.0.6"}
!5 = !{!6, !6, i64 0}
!6 = !{!"int", !7, i64 0}
!7 = !{!"omnipotent char", !8, i64 0}
!8 = !{!"Simple C++ TBAA"}
!9 = distinct !{!9, !10}
!10 = !{!"llvm.loop.mustprogress"}
