/*!
[config]
targets: vulkan
[test]
kernel_name: first
global_size: 1
arg_in: 0 buffer uint[3] 1 2 3
arg_out: 0 buffer uint[3] 2001 2002 1010
[test]
kernel_name: second
global_size: 1
arg_in: 0 uint 5
arg_in: 1 buffer uint[2] 10 20
arg_out: 1 buffer uint[2] 10 1020
arg_in: 2 buffer uint[2] 30 40
arg_out: 2 buffer uint[2] 1030 1045
!*/
// `count` is too large to inline at each call. It takes a tag and an offset, reaches its callers'
// locals as the thread's own variables, and is copied for each kernel, whose bindings differ.
// build_options: -cl-std=CL2.0 -O0
// flags: --max-values 100000
// check: OpVariable {{%\w+}} Private
// check: OpFunctionCall

#define TEN(x) x x x x x x x x x x

static uint *count(uint *counter) {
    uint value = *counter;
    TEN(TEN(TEN(value += 1;)))
    *counter = value;
    return counter;
}

kernel void first(global uint *a) {
    uint own = 7;
    count(count(a));
    count(count(a + 1));
    a[2] += *count(&own);
}

kernel void second(uint start, global uint *b, global uint *c) {
    uint own = start;
    count(b + 1);
    count(c);
    c[1] += *count(&own);
}
