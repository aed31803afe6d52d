// targets: vulkan
// flags: --fast-math
// check: Exp
// check-not: OpFunctionCall
// check-not: SPV_KHR_float_controls

kernel void fast(global float8 *v) { v[0] = exp(v[0]) / v[1]; }
