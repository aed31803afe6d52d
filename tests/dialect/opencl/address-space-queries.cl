/*!
[test]
kernel_name: spaces
global_size: 1
arg_in: 0 buffer int[3] 7 0 0
arg_out: 0 buffer int[3] 7 17 28
!*/
// PoCL has one address space, and takes every pointer for a global one.
// run(opencl): no
// build_options: -cl-std=CL2.0
// also-build: -O0 -cl-std=CL2.0

__attribute__((noinline)) int tagged(int *pointer) {
    global int *in_global = to_global(pointer);
    local int *in_local = to_local(pointer);
    return in_global ? 10 + *in_global : in_local ? 20 + *in_local : 0;
}

kernel void spaces(global int *out) {
    local int shared;
    shared = 8;
    out[1] = tagged(out);
    out[2] = tagged(&shared);
}
