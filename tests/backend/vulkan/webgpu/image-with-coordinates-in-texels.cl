// WebGPU's samplers all take normalized coordinates, so the kernel divides by the size itself.
/*!
[test]
kernel_name: k
global_size: 2
arg_in: 0 image float4 1 2 3 4 5 6 7 8 image_type 2d image_width 2 image_height 1 image_channel_order RGBA image_channel_data_type FLOAT
arg_out: 1 image float4 10 12 14 16 10 12 14 16 image_type 2d image_width 2 image_height 1 image_channel_order RGBA image_channel_data_type FLOAT
arg_in: 2 sampler normalized_coords 0 addressing_mode CLAMP_TO_EDGE filter_mode NEAREST
!*/
// targets: vulkan
kernel void k(read_only image2d_t from, write_only image2d_t to, sampler_t nearest) {
    int x = get_global_id(0);
    write_imagef(to, (int2)(x, 0), 2 * read_imagef(from, nearest, (int2)(x + 1, 0)));
}
