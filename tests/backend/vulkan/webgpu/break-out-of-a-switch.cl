// In WGSL, `break` in a case leaves only the switch.
/*!
[test]
kernel_name: k
global_size: 1
arg_out: 0 buffer int[1] 27
arg_in: 1 buffer int[6] 1 5 2 9 7 1
!*/
// targets: vulkan
kernel void k(global int *out, global const int *steps) {
    int sum = 0;
    for (int i = 0;; i++) {
        switch (steps[i]) {
        case 1: sum += 3;
        case 2: sum += 4; break;
        case 5: sum *= 3; break;
        case 7: *out = sum; return;
        default: sum += 2;
        }
    }
}
