/*!
[test]
kernel_name: k
global_size: 8
arg_in: 0 buffer uint[8] 0 1 2 3 5 8 13 22
arg_out: 0 buffer uint[8] 0 7 311 315 309 3661 3671 3689
!*/
// build_options: -O0
// also-build: -O2
// check-not(vulkan): %next
// check-count(vulkan): 2 OpLoopMerge
// check-count(vulkan): 1 OpSwitch

// Breaks, continues and a case that falls through need no selector.

static uint compute(uint x) {
    uint sum = 0;
    for (uint i = 0; i < x; i++) {
        if (i & 1) {
            if (i % 3 == 0) continue;
            sum += 100;
        }
        switch (i % 5) {
        case 0: sum += 1;
        case 1: sum *= 3; break;
        case 2:
            if (sum & 1) break;
            sum += 7;
            break;
        default: sum ^= 5;
        }
        if (sum > 2000) {
            sum -= x;
            break;
        }
    }
    do sum += x; while (sum % 7 > 3 && x % 7 != 0);
    return sum;
}

kernel void k(global uint *data) { data[get_global_id(0)] = compute(data[get_global_id(0)]); }
