/*!
[test]
kernel_name: read
global_size: 1
arg_in: 0 image float 1 2 3 image_type 1d image_width 3
arg_in: 1 image float 1 2 3 4 5 6 image_type 1d_array image_width 3 image_array_size 2
arg_in: 2 image float 1 2 3 4 5 6 7 8 9 10 11 12 image_type 2d_array image_width 2 image_height 2 image_array_size 3
arg_in: 3 image float 1 2 3 4 5 6 7 8 9 10 11 12 image_type 3d image_width 3 image_height 2 image_depth 2
arg_in: 4 image float 7 8 image_type buffer image_width 2
arg_in: 5 sampler normalized_coords 0 addressing_mode CLAMP_TO_EDGE filter_mode LINEAR
arg_out: 6 buffer float[16] 3 6 11 12 9 8 4.5 1.5   3 2 2 0   2 3 2 3

[test]
kernel_name: write
global_size: 2
arg_out: 0 image uint 10 11 image_type 1d image_width 2
arg_out: 1 image uint 20 21 image_type 2d_array image_width 1 image_height 1 image_array_size 2
arg_out: 2 image float 30 31 image_type 3d image_width 1 image_height 1 image_depth 2
arg_in: 3 image int -5 6 image_type 2d image_width 2 image_height 1
arg_out: 3 image int -10 12 image_type 2d image_width 2 image_height 1
!*/
// Vulkan has unnormalized coordinates for plain 1D and 2D images only.
// build_options: -cl-std=CL2.0
// also-build(vulkan): -O0 -cl-std=CL2.0

const sampler_t edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

kernel void read(image1d_t line, image1d_array_t lines, image2d_array_t planes, image3d_t box, image1d_buffer_t texels,
                 sampler_t linear, global float *out) {
    out[0] = read_imagef(line, edge, 7).x;
    out[1] = read_imagef(lines, edge, (int2)(2, 1)).x;
    out[2] = read_imagef(planes, edge, (float4)(0.9f, 1, 2, 0)).x;
    out[3] = read_imagef(box, edge, (int4)(2, 1, 5, 0)).x;
    out[4] = read_imagef(box, (int4)(2, 0, 1, 0)).x;
    out[5] = read_imagef(texels, 1).x;
    out[6] = read_imagef(box, linear, (float4)(1, 0.5f, 1, 0)).x;
    out[7] = read_imagef(line, linear, 1.f).x;
    vstore4(convert_float4(get_image_dim(box)), 2, out);
    out[12] = get_image_array_size(lines);
    out[13] = get_image_array_size(planes);
    out[14] = get_image_width(texels);
    out[15] = get_image_width(line);
}

kernel void write(write_only image1d_t line, write_only image2d_array_t planes, write_only image3d_t box,
                  read_write image2d_t both) {
    int id = get_global_id(0);
    write_imageui(line, id, 10 + id);
    write_imageui(planes, (int4)(0, 0, id, 0), 20 + id);
    write_imagef(box, (int4)(0, 0, id, 0), 30 + id);
    write_imagei(both, (int2)(id, 0), 2 * read_imagei(both, (int2)(id, 0)));
}
