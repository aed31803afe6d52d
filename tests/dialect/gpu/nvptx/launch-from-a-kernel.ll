; refuse: `@cudaLaunchDevice` has no translation
target triple = "nvptx64-nvidia-cuda"

declare i32 @cudaLaunchDevice(ptr)

define ptx_kernel void @k(ptr %arguments) {
  call i32 @cudaLaunchDevice(ptr %arguments)
  ret void
}
