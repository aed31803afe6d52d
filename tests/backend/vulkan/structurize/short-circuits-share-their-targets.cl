/*!
[test]
kernel_name: k
global_size: 8
arg_in: 0 buffer uint[8] 0 1 2 3 5 8 13 22
arg_out: 0 buffer uint[8] 1 999 998 10 26 65 170 978
!*/
// build_options: -O0
// also-build: -O2

// Each arm is entered from two tests, so it follows the selection behind a guard.

static uint compute(uint x) {
    uint result;
    if ((x > 2 && x < 9) || x == 0 || (x & 1 && x > 10)) result = x * x + 1;
    else result = 1000 - x;
    return result;
}

kernel void k(global uint *data) { data[get_global_id(0)] = compute(data[get_global_id(0)]); }
