/*!
[test]
kernel_name: k
global_size: 1
arg_out: 0 buffer int[1] 2
arg_in: 1 buffer int[1] 1
arg_in: 2 buffer ulong[1] @100
arg_in: 3 int 0
arg_in: 100 buffer int[1] 2
!*/
// build_options: -cl-std=CL2.0

typedef struct { global int *at; } Slot;

kernel void k(global int *out, global int *in, global Slot *from, int i) {
    volatile Slot slots[2];
    slots[0].at = in;
    slots[i].at = from->at;
    *out = *slots[0].at;
}
