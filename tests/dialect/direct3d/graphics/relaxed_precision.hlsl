// dxc -T ps_6_0
// targets: vulkan
// also: --min-precision 16
// check-not: Float16
// check: RelaxedPrecision
// check: OpFMul %float

min16float main(min16float a : A, min16float b : B) : SV_Target { return a * b; }
