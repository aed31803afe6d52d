// A long function that says `noinline` stays a call, although it is given a buffer and a local.
/*!
[test]
kernel_name: k
global_size: 1
arg_in: 0 buffer uint[2] 5 0
arg_out: 0 buffer uint[2] 5 2560
!*/
// targets: vulkan
// check: OpFunctionCall

#define FOUR(step) step step step step

__attribute__((noinline)) void gather(uint *sum, global volatile uint *from) { FOUR(FOUR(FOUR(FOUR(*sum += *from;)))) }

kernel void k(global uint *data) {
    uint sum = 0;
    gather(&sum, data);
    gather(&sum, data);
    data[1] = sum;
}
