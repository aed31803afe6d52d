// targets: vulkan
// flags: --spirv-ext=+SPV_KHR_fma
// check: OpExtension "SPV_KHR_fma"
// check: OpFmaKHR %v2float
// check-not: OpFunctionCall

kernel void k(global float2 *f) { f[0] = fma(f[0], f[1], f[2]); }
