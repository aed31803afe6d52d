/*!
[test]
kernel_name: k
global_size: 4
arg_in: 0 ulong @100
arg_in: 1 ulong @101
arg_in: 100 buffer uchar[4] 1 2 3 4
arg_in: 101 buffer int[1] 5
arg_out: 100 buffer uchar[4] 2 4 6 8
arg_out: 101 buffer int[1] 15
!*/
// also-build: -O0
// also(vulkan): --buffers-by-address
// also(vulkan): --without int8,int16,int64,storage8,storage16

// Narrow stores and an atomic, through addresses that arrive as integers.

kernel void k(ulong bytes, ulong total) {
    global uchar *p = (global uchar *)bytes + get_global_id(0);
    atomic_add((volatile global int *)total, *p);
    *p *= 2;
}
