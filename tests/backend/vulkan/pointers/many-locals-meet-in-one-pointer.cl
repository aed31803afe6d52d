/*!
[config]
targets: vulkan
[test]
kernel_name: k
global_size: 7
arg_out: 0 buffer int[7] 110 221 332 443 554 665 107
arg_in: 1 buffer int[7] 0 1 2 3 4 5 6
!*/
// The locals share one array, so the switch has an arm for that and one for the buffer.
// also-build: -target spir
// also-build: -O0
// check: %pool = OpVariable
// check-not: OpSwitch {{%\w+ %\w+ \d+ %\w+ \d+}}
// build_options: -cl-std=CL2.0

kernel void k(global int *out, global int *pick) {
    int i = get_global_id(0);
    int a[2] = {10, 10}, b[2] = {120, 121}, c[2] = {230, 232}, d[2] = {340, 343}, e[2] = {450, 454}, f[2] = {560, 565};
    int *table[7] = {a, b, c, d, e, f, out + 5};
    out[i] = 7;
    int *chosen = table[pick[i]];
    chosen[1] += 100;
    out[i] = chosen[1];
}
