; check-not: unused
; check(opencl): LinkageAttributes "exported" Export
; check-not(vulkan): exported

target triple = "spir64"

@llvm.used = appending global [1 x ptr] [ptr @unused], section "llvm.metadata"

define linkonce_odr void @unused() {
  call void asm "nop", ""()
  ret void
}

define void @exported() {
  ret void
}

define spir_kernel void @k() {
entry:
  br i1 false, label %never, label %done
never:
  call void @unused()
  br label %done
done:
  ret void
}
