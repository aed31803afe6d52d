/*!
[config]
name: texels written before a barrier are visible after it
targets: vulkan
build_options: -cl-std=CL2.0
check: Coherent
!*/

// Without Vulkan's memory model, only a `Coherent` variable's stores reach other threads.

kernel void k(read_write image2d_t image) {
    int x = get_local_id(0);
    write_imagef(image, (int2)(x, 0), (float4)(x));
    work_group_barrier(CLK_IMAGE_MEM_FENCE);
    write_imagef(image, (int2)(x, 1), read_imagef(image, (int2)(x ^ 1, 0)));
}
