// Only what the host vouches for is left to the device, and but for `fma` only in `float`.
// targets: vulkan
// flags: --native-builtins=intel,log,floor
// check: OpExtInst %float {{.*}} Log %
// check: OpExtInst %double {{.*}} Fma
// check-not: OpExtInst %double {{.*}} Sqrt
// check-not: OpExtInst %float {{.*}} Sin

kernel void k(global float *f, global double *d) {
    f[0] = log(f[0]) + sin(f[1]);
    d[0] = fma(d[0], d[1], sqrt(d[2]));
}
