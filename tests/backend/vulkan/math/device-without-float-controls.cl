// targets: vulkan
// flags: --without float-controls
// check: OpFunctionCall
// check-not: SPV_KHR_float_controls

kernel void precise(global float *v) { *v = exp(*v); }
