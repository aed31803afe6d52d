; /*!
; [test]
; kernel_name: main
; arg_in: 0 buffer float2[2] 1e30 -5.5 7 inf
; arg_out: 0 buffer float2[2] 1 -5.5 7 inf
; !*/
target triple = "spir64-unknown-unknown"

define spir_kernel void @main(ptr addrspace(1) %v) {
  %x = load <2 x float>, ptr addrspace(1) %v
  %second = getelementptr <2 x float>, ptr addrspace(1) %v, i64 1
  %y = load <2 x float>, ptr addrspace(1) %second
  %r = frem <2 x float> %x, %y
  store <2 x float> %r, ptr addrspace(1) %v
  ret void
}
