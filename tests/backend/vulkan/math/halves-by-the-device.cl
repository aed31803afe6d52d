// Where the device must keep subnormal halves, its own conversion is exact.
/*!
[test]
kernel_name: k
global_size: 1
arg_in: 0 buffer ushort[4] 0x0001 0xBC00 0x7C00 0x83FF
arg_out: 1 buffer uint[4] 0x33800000 0xBF800000 0x7F800000 0xB87FC000
!*/
// not-on-webgpu: subnormals cannot be kept
// targets: vulkan
// flags: --denorm-preserve 16
// check: DenormPreserve 16
// check: UnpackHalf2x16

kernel void k(global const half *in, global float4 *out) { *out = vload_half4(0, in); }
