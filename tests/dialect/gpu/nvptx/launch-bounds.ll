; LLVM 21 has made attributes of the annotations.
; targets: vulkan
; emit: reflection
; check: "max_work_group_size": 256
; check: "max_work_group_size": 48
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @attribute() "nvvm.maxntid"="16,16" {
  ret void
}

define void @annotation() {
  ret void
}

!nvvm.annotations = !{!0, !1}
!0 = !{ptr @annotation, !"kernel", i32 1}
!1 = !{ptr @annotation, !"maxntidx", i32 16, !"maxntidy", i32 3}
