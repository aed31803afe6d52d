/*!
[test]
kernel_name: k
global_size: 1
arg_in: 0 buffer float[2] 2.5 0
arg_out: 0 buffer float[2] 0.5 2
!*/
// targets: opencl
// build_options: -O0
// check-not: OpFunctionCall
// check-not: DontInline

// clang moves the body to an exported function, which the kernel only calls.
kernel void k(global float *values) {
    local float whole;
    values[0] = modf(values[0], &whole);
    values[1] = whole;
}
