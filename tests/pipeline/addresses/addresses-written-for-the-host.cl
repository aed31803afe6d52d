/*!
[test]
kernel_name: k
global_size: 3
arg_out: 0 buffer ulong[3] @1+8 0 @1+4
arg_in: 1 buffer int[4] 7 8 9 10
arg_in: 2 buffer int[3] 9 5 8
!*/
// also-build: -O0
// also(vulkan): --buffers-by-address
// also(vulkan): --without int8,int16,int64,storage8,storage16

// Each result is the address of the match, or null.

typedef struct { global int *at; } Found;

kernel void k(global Found *found, global int *data, global const int *wanted) {
    size_t i = get_global_id(0);
    found[i].at = 0;
    for (int j = 0; j < 4; j++)
        if (data[j] == wanted[i]) found[i].at = data + j;
}
