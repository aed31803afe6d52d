; targets: vulkan
; check: OpLoopMerge {{%\w+ %\w+}} DontUnroll
; check: OpLoopMerge {{%\w+ %\w+}} Unroll

; LLVM has the hint on the back edge. The outer loop has two of those, and gets a continue block.

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %data) {
entry:
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %own = getelementptr i32, ptr addrspace(1) %data, i64 %id
  %x = load i32, ptr addrspace(1) %own
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %i.next, %skip ], [ %i.next, %latch ]
  %i.next = add i32 %i, 1
  %odd = trunc i32 %i to i1
  br i1 %odd, label %skip, label %inner
skip:
  br label %outer, !llvm.loop !0
inner:
  %j = phi i32 [ 0, %outer ], [ %j.next, %inner ]
  store i32 %j, ptr addrspace(1) %own
  %j.next = add i32 %j, 1
  %more = icmp ult i32 %j.next, 4
  br i1 %more, label %inner, label %latch, !llvm.loop !2
latch:
  %again = icmp ult i32 %i, %x
  br i1 %again, label %outer, label %done, !llvm.loop !0
done:
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}
!2 = distinct !{!2, !3}
!3 = !{!"llvm.loop.unroll.full"}
