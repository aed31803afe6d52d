/*!
[test]
kernel_name: fields
global_size: 1
arg_in: 0 buffer uint[5] 0x80FF7F01 0 4 12 32
arg_out: 1 buffer uint[13] 0x7F0 0xFFFFFFF8 0x80FF7F01 0 0x80FF00C1 12 0x80FF7F01 0x80FEFF01 \
                           97539 32515 0xFFFFFE03 0xFFFFFFFF 0x7FFFFFFF
!*/
// build_options: -cl-std=CL2.0

kernel void fields(global uint *in, global uint *out) {
    uint x = in[0], none = in[1], four = in[2], twelve = in[3], all = in[4];
    *out++ = bitfield_extract_unsigned(x, four, twelve);
    *out++ = bitfield_extract_signed((int2)x, all - four, four).y;
    *out++ = bitfield_extract_signed(x, none, all);
    *out++ = bitfield_extract_unsigned(x, all, none);
    *out++ = bitfield_insert(x, twelve, four, twelve);
    *out++ = bitfield_insert(x, twelve, none, all);
    *out++ = bitfield_insert(x, twelve, all, none);
    *out++ = bit_reverse(x);
    *out++ = dot(as_uchar4(x), as_uchar4(x));
    *out++ = dot_4x8packed_ss_int(x, x);
    *out++ = dot(as_uchar4(x), as_char4(x));
    *out++ = dot_acc_sat(as_uchar4(x), as_uchar4(x), -twelve);
    *out++ = dot_acc_sat_4x8packed_ss_int(x, x, INT_MAX - twelve);
}
