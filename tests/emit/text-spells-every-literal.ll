; Infinities, NaNs, subnormals, the literals of extended instructions and control characters all assemble again.
; targets: opencl
; check: OpConstant %half 0x1p+16
; check: OpConstant %float -0x1.8p+128
; check: OpConstant %double 0x1.0000000000001p+1024
; check: vloadn {{%\w+ %\w+}} 4
; check: vstore_half_r {{%\w+ %\w+ %\w+}} RTZ

target triple = "spir64"

@"red\1B[31m" = addrspace(1) global half 0xH7C00
@"caf\C3\A9\\" = addrspace(1) global float 0xFFF8000000000000
@signalling = addrspace(1) global double 0x7FF0000000000001
@tiny = addrspace(1) global { half, float, double, float } { half 0xH0001, float 0x36A0000000000000, double 0x1, float -0.0 }

declare spir_func <4 x float> @_Z6vload4mPU3AS1Kf(i64, ptr addrspace(1))
declare spir_func void @_Z15vstore_half_rtzfmPU3AS1Dh(float, i64, ptr addrspace(1))

define spir_kernel void @"two\0Alines"(ptr addrspace(1) %from, ptr addrspace(1) %to) {
  %four = call spir_func <4 x float> @_Z6vload4mPU3AS1Kf(i64 0, ptr addrspace(1) %from)
  %last = extractelement <4 x float> %four, i32 3
  call spir_func void @_Z15vstore_half_rtzfmPU3AS1Dh(float %last, i64 0, ptr addrspace(1) %to)
  ret void
}
