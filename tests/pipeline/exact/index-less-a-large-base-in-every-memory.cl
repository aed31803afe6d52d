/*!
[test]
kernel_name: k
global_size: 1
local_size: 1
arg_out: 0 buffer int[6] 30 3 7 12 20 2
arg_in: 1 buffer short[4] 10 20 30 40
arg_in: 2 buffer int[12] 0 1 2 3 4 5 6 7 8 9 10 11
arg_in: 3 buffer int[4] NULL
arg_in: 4 uint 4000000002
arg_in: 5 long -6000000000001
!*/
// The indices are small, and their parts wrap once they are scaled to bytes.
// also-build: -O0
// also-build(vulkan): -O1

typedef struct { int a, b, c; } Triple;
constant long wide[3] = {1, 2, 3};

kernel void k(global int *out, global short *shorts, global Triple *triples, local int *shared, uint stamp, long far) {
    uint i = stamp - 4000000000u;
    long j = far + 6000000000002;
    int own[4];
    for (int n = 0; n < 4; n++)
        own[n] = shorts[n], shared[n] = 6 * n;
    out[0] = shorts[i];
    out[1] = wide[i];
    out[2] = triples[i].b;
    out[3] = shared[i];
    out[4] = own[j];
    out[5] = wide[j];
}
