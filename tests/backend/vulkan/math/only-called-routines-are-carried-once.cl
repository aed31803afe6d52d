// targets: vulkan
// The two kernels, `sin`, `cos` and the `sincos` that they share.
// check-count: 5 OpFunction %
// check-not: OpCapability Int64
// check-not: OpCapability Float64
// check: SignedZeroInfNanPreserve 32
// check: RoundingModeRTE 32
// build_options: -target spir

kernel void first(global float4 *v) { v[0] = sin(v[0]) + cos(v[1]); }

kernel void second(global float *v) { v[0] = sin(v[0]); }
