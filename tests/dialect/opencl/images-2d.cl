/*!
[test]
kernel_name: sample
global_size: 1
arg_in: 0 image float4 1 0 0 1  2 0 0 1  3 0 0 1  4 0 0 1  5 0 0 1  6 0 0 1 image_type 2d image_width 3 image_height 2
arg_in: 1 sampler normalized_coords 1 addressing_mode REPEAT filter_mode NEAREST
arg_out: 2 buffer float[8] 6 4 0 1.5 2 5 3 2

[test]
kernel_name: copy_ints
global_size: 2
arg_in: 0 image char4 -1 2 -3 4  5 -6 7 -128 image_type 2d image_width 2 image_height 1
arg_in: 1 image uchar4 255 1 2 3  4 5 6 200 image_type 2d image_width 2 image_height 1
arg_out: 2 image int4 254 3 -1 7  9 -1 13 72 image_type 2d image_width 2 image_height 1
!*/
// not-on-webgpu: samplers for images of integers
// also-build(vulkan): -O0
// also-clang: 14

const sampler_t edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
const sampler_t border = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
const sampler_t linear = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

kernel void sample(read_only image2d_t image, sampler_t repeat, global float *out) {
    out[0] = read_imagef(image, edge, (int2)(2, 1)).x;
    out[1] = read_imagef(image, edge, (int2)(-5, 9)).x;
    out[2] = read_imagef(image, border, (int2)(-1, 0)).x;
    out[3] = read_imagef(image, linear, (float2)(1, 0.5f)).x;
    out[4] = read_imagef(image, repeat, (float2)(1.5f, 2.25f)).x;
    out[5] = read_imagef(image, (int2)(1, 1)).x;
    vstore2(convert_float2(get_image_dim(image)), 3, out);
}

kernel void copy_ints(read_only image2d_t signs, read_only image2d_t no_signs, write_only image2d_t out) {
    int2 place = (int2)(get_global_id(0), get_image_height(out) - 1);
    write_imagei(out, place, read_imagei(signs, edge, place) + as_int4(read_imageui(no_signs, place)));
}
