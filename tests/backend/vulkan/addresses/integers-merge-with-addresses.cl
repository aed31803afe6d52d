/*!
[test]
kernel_name: k
global_size: 1
arg_out: 0 buffer int[3] 2 70 2
arg_in: 1 buffer int[2] 1 2
arg_in: 2 ulong @100
arg_in: 3 int 1
arg_in: 100 buffer int[1] 70
!*/
// also-build: -O0

kernel void k(global int *out, global int *in, ulong address, int count) {
    ulong at = (ulong)in;
    for (int i = 0; i < count; i++) at += 4;
    for (int i = 0; i < 3; i++) out[i] = *(global int *)(i == count ? address : at);
}
