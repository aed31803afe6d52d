/*!
[config]
targets: vulkan
[test]
kernel_name: k
global_size: 1
arg_out: 0 buffer int[1] 21
arg_in: 1 buffer int[3] 1 2 3
arg_in: 2 buffer int[3] 4 5 6
!*/
// build_options: -O0
// check-not: OpSwitch
// check-not: OpSelect {{%}}
// check-not: Variable{{\w*}}Pointers

typedef struct { global const int *first, *end; } Range;

static int sum(Range range) {
    int total = 0;
    for (global const int *p = range.first; p != range.end; p++) total += *p;
    return total;
}

kernel void k(global int *out, global const int *a, global const int *b) {
    *out = sum((Range){a, a + 3}) + sum((Range){b, b + 3});
}
