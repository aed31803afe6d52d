; rustc has also merged two kernels here.
; check: OpEntryPoint {{.*}} "first"
; check: OpEntryPoint {{.*}} "second"
target triple = "x86_64-unknown-linux-gnu"

@second = unnamed_addr alias void (), ptr @first

declare void @__spirv_ControlBarrier(i32, i32, i32)

define void @first() section "kernel" {
  call void @__spirv_ControlBarrier(i32 2, i32 2, i32 264)
  ret void
}
