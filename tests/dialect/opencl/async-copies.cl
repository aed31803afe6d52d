/*!
[test]
kernel_name: gather_and_scatter
global_size: 2
local_size: 2
arg_in: 0 buffer short[10] 0 1 2 3 4 5 6 7 8 9
arg_in: 1 buffer short[13] repeat -1
arg_out: 1 buffer short[13] 8 -1 -1 6 -1 -1 4 -1 -1 2 -1 -1 0
!*/
// also-build: -O0
// also-clang: 14

kernel void gather_and_scatter(global short *in, global short *out) {
    local short even[5], reversed[5];
    event_t events[2];
    events[0] = async_work_group_strided_copy(even, in, 3, 2, 0);
    events[1] = async_work_group_strided_copy(even + 3, in + 6, 2, 2, 0);
    prefetch(in, 10);
    wait_group_events(2, events);
    for (int i = get_local_id(0); i < 5; i += 2)
        reversed[i] = even[4 - i];
    barrier(CLK_LOCAL_MEM_FENCE);
    event_t done = async_work_group_strided_copy(out, reversed, 5, 3, 0);
    wait_group_events(1, &done);
}
