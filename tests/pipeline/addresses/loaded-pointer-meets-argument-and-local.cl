/*!
[config]
build_options: -cl-std=CL2.0
[test]
kernel_name: k
global_size: 3
local_size: 3
arg_out: 0 buffer int[3] 41 8 21
arg_in: 1 buffer ulong[1] @100+4
arg_in: 2 buffer int[1] 7
arg_in: 100 buffer int[2] 30 40
!*/
// also-build: -O0
// also(vulkan): --buffers-by-address
// also(vulkan): --without int8,int16,int64,storage8,storage16

// One generic pointer is an address from the host, an argument or work-group memory.

typedef struct { global int *at; } Slot;

__attribute__((noinline)) int next(int *p) { return *p + 1; }

kernel void k(global int *out, global Slot *slot, global int *plain) {
    local int shared;
    size_t i = get_global_id(0);
    if (i == 0) shared = 20;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = next(i == 0 ? (int *)slot->at : i == 1 ? (int *)plain : (int *)&shared);
}
