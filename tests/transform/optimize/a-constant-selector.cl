/*!
[test]
kernel_name: k
global_size: 1
arg_in: 0 buffer int[2] 6 -6
arg_out: 0 buffer int[2] 42 -2
!*/
// targets: vulkan
// check-not: OpSwitch

__attribute__((noinline)) int apply(int operation, int x) {
    switch (operation) {
    case -1: return x / 3;
    case 4: return x * 7;
    case 9: return x ^ 5;
    case 11: return x << 2;
    default: return 0;
    }
}

kernel void k(global int *values) {
    values[0] = apply(4, values[0]);
    values[1] = apply(-1, values[1]);
}
