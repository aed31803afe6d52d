; targets: opencl
; flags: --spirv-allow-unknown-intrinsics=llvm.genx.
; check: LinkageAttributes "llvm.genx.lane" Import

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.genx.lane()
  store i32 %lane, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.genx.lane()
