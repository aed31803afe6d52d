/*!
[test]
kernel_name: k
global_size: 2
arg_in: 0 buffer int[2] 1 -1
arg_out: 0 buffer int[2] 2 -1
arg_out: printf buffer uint[1] 1
!*/
// build_options: -g -O0 -fdebug-compilation-dir=/src
// flags: --report-traps
// prints: pointee: trap in `checked` at /src/100%s.cl:2:20

#line 1 "100%s.cl"
static int checked(int value) {
    if (value < 0) __builtin_trap();
    return value;
}

kernel void k(global int *values) { values[get_global_id(0)] = checked(values[get_global_id(0)]) + 1; }
