/*!
[test]
kernel_name: ragged
global_size: 5
local_size: 2
global_offset: 100
arg_in: 1 uint2 0 7
arg_out: 0 buffer uint[35] 100 0 0 2 2 3 5   101 1 0 2 2 3 5   102 0 1 2 2 3 5   103 1 1 2 2 3 5   104 0 2 1 2 3 5
!*/
// The host launches the last, smaller group as a region of its own.
// targets: vulkan
// build_options: -cl-std=CL2.0
// also: --plain-arguments uniform
// check: PushConstantRegionOffset

__attribute__((noinline)) size_t row(void) { return get_global_linear_id(); }

kernel void ragged(global uint *out, uint2 stride) {
    out += stride.y * row();
    out[0] = get_global_id(0);
    out[1] = get_local_id(0);
    out[2] = get_group_id(0);
    out[3] = get_local_size(0);
    out[4] = get_enqueued_local_size(0);
    out[5] = get_num_groups(0);
    out[6] = get_global_size(0);
}
