; In C++, `int rotate(int, int)` is the user's own, and another module defines it.
; check(opencl): LinkageAttributes "_Z6rotateii" Import
; check-not(opencl): OpExtInst {{.*}} rotate
; refuse(vulkan): rotate

source_filename = "kernel.cpp"
target triple = "spir64"

declare spir_func noundef i32 @_Z6rotateii(i32 noundef, i32 noundef)

define spir_kernel void @_Z1kPi(ptr addrspace(1) %out) mustprogress {
  %turned = call spir_func i32 @_Z6rotateii(i32 1, i32 2)
  store i32 %turned, ptr addrspace(1) %out
  ret void
}
