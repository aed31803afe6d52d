// build_options: -cl-std=CL2.0
// also-build(opencl): -O0 -cl-std=CL2.0
// also-clang(opencl): 14
// refuse(vulkan): Vulkan has nothing like OpenCL's `OpReadPipe`
// check(opencl): OpReadPipe
// check(opencl): OpGroupReserveReadPipePackets
// check(opencl): OpBuildNDRange
// check(opencl): OpEnqueueKernel
// check(opencl): OpGetKernelWorkGroupSize
// check-not(opencl): Import

kernel void relay(read_only pipe int from, write_only pipe float4 to, global int *out) {
    int packet;
    read_pipe(from, &packet);
    reserve_id_t reservation = work_group_reserve_read_pipe(from, 2);
    if (is_valid_reserve_id(reservation))
        read_pipe(from, reservation, 1, &packet);
    work_group_commit_read_pipe(from, reservation);
    float4 wide = packet;
    write_pipe(to, &wide);
    *out = get_pipe_num_packets(from) + get_pipe_max_packets(to);
}

kernel void spawn(global int *out) {
    size_t sizes[2] = {4, 2};
    clk_event_t before = create_user_event(), after;
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(4), ^{ out[0] = 1; });
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_2D(sizes, sizes), 1, &before, &after,
                   ^(local void *scratch) { out[1] = *(local int *)scratch; }, 16u);
    out[2] = get_kernel_work_group_size(^{ out[3] = 1; }) + is_valid_event(after);
    enqueue_marker(get_default_queue(), 1, &before, &after);
    capture_event_profiling_info(after, CLK_PROFILING_COMMAND_EXEC_TIME, out);
    set_user_event_status(before, CL_COMPLETE);
    release_event(after);
}
