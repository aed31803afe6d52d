/*!
[test]
kernel_name: choose
global_size: 2
arg_in: 0 image float 1 2 image_type 3d image_width 1 image_height 1 image_depth 2
arg_in: 1 image uchar4 0 0 0 0  255 0 0 0 image_type 3d image_width 1 image_height 1 image_depth 2 image_channel_data_type UNORM_INT8
arg_in: 2 sampler normalized_coords 1 addressing_mode REPEAT filter_mode NEAREST
arg_out: 3 buffer float[6] 1 2 4318  0 1 4306
!*/
// The host's answer follows the image and the sampler through a choice.
// targets: vulkan

const sampler_t edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

__attribute__((noinline)) float red(image3d_t image, sampler_t sampler, float z) {
    return read_imagef(image, sampler, (float4)(0, 0, z, 0)).x;
}

__attribute__((noinline)) void report(image3d_t image, sampler_t repeat, global float *out) {
    for (int turn = 0; turn < 2; turn++)
        out[turn] = turn ? red(image, repeat, 0.75f) : red(image, edge, 0.75f);
    out[2] = get_image_channel_data_type(image);
}

kernel void choose(image3d_t floats, image3d_t bytes, sampler_t repeat, global float *out) {
    if (get_global_id(0))
        report(bytes, repeat, out + 3);
    else
        report(floats, repeat, out);
}
