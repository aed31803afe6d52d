/*!
[test]
kernel_name: channels
global_size: 1
arg_in: 0 image uchar4 1 2 3 4 image_type 2d image_width 1 image_height 1 image_channel_order BGRA image_channel_data_type UNORM_INT8
arg_in: 1 int 2
arg_in: 2 image float 1 image_type 2d image_width 1 image_height 1
arg_out: 3 buffer int[5] 0x10B6 0x10D2 0x10B0 0x10DE 2
!*/
// also-build(vulkan): -O0

int2 format(read_only image2d_t image) { return (int2)(get_image_channel_order(image), get_image_channel_data_type(image)); }

kernel void channels(read_only image2d_t first, int plain, read_only image2d_t second, global int *out) {
    vstore2(format(first), 0, out);
    vstore2(format(second), 1, out);
    out[4] = plain;
}
