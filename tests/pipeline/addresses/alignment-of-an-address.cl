/*!
[test]
kernel_name: k
global_size: 1
arg_out: 0 buffer uint[2] 16 5
arg_in: 1 pointer @100+16
arg_in: 100 buffer uint[12] 1 2 3 4 5 6 7 8 9 10 11 12
!*/
// also-build: -O0
// also(vulkan): --buffers-by-address
// also(vulkan): --without int8,int16,int64,storage8,storage16

// A kernel finds out how far its data is from a boundary, to peel a loop.

kernel void k(global uint *out, global const uint *in) {
    out[0] = (ulong)in % 32;
    out[1] = in[0];
}
