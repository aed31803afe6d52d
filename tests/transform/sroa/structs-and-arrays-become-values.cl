/*!
[test]
kernel_name: k
global_size: 8
arg_in: 0 buffer uint[8] 0 1 2 3 5 8 13 22
arg_out: 0 buffer uint[8] 0 0 3 9 27 66 189 528
!*/
// build_options: -O0
// check-not: OpVariable {{%\w+}} Function

// Fields, constant elements and a local that is reached through a pointer all leave memory.

static uint compute(uint x) {
    struct { uint low, high[2]; } range;
    uint total = 0, *sum = &total, **indirect = &sum;
    range.low = x / 2;
    range.high[0] = x;
    range.high[1] = 3;
    for (; range.low < range.high[0]; range.low++) **indirect += range.low * range.high[1];
    return total;
}

kernel void k(global uint *data) { data[get_global_id(0)] = compute(data[get_global_id(0)]); }
