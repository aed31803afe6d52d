; targets: opencl
; refuse: cannot leave the module as one value
target triple = "spir64"
%S = type { i32, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) }
declare void @ext(%S)
define spir_kernel void @k(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %i) {
  %s = insertvalue %S zeroinitializer, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %i, 1
  call void @ext(%S %s)
  ret void
}
