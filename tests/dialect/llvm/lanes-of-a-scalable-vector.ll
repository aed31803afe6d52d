; refuse: SPIR-V has no type for a scalable vector
target triple = "spir64"
define spir_kernel void @k(ptr addrspace(1) %o, float %a) {
  %x = insertelement <vscale x 4 x float> zeroinitializer, float %a, i32 1
  %y = fmul <vscale x 4 x float> %x, splat (float 2.0)
  %z = extractelement <vscale x 4 x float> %y, i32 1
  store float %z, ptr addrspace(1) %o
  ret void
}
