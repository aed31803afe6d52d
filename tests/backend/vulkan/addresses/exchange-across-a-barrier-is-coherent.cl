/*!
[test]
kernel_name: k
global_size: 4
local_size: 4
arg_out: 0 buffer int[4] 1 2 3 0
arg_in: 1 ulong @100
arg_in: 100 buffer int[4] 9 9 9 9
!*/
// check(vulkan): OpMemberDecorate {{%\w+}} 0 Coherent

kernel void k(global int *out, ulong address) {
    global int *mail = (global int *)address;
    size_t i = get_local_id(0);
    mail[i] = i;
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[i] = mail[(i + 1) % 4];
}
