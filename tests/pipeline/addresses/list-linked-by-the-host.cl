/*!
[test]
kernel_name: k
global_size: 3
arg_out: 0 buffer int[3] 111 100 110
arg_in: 1 buffer ulong[6] @1+32 1  0 100  @1+16 10
!*/
// also-build: -O0
// also(vulkan): --buffers-by-address
// also(vulkan): --without int8,int16,int64,storage8,storage16

typedef struct Link { global struct Link *next; int value; } Link;

__attribute__((noinline)) int walk(global Link *link) {
    int sum = 0;
    for (; link; link = link->next) sum += link->value;
    return sum;
}

kernel void k(global int *out, global Link *links) {
    out[get_global_id(0)] = walk(links + get_global_id(0));
}
