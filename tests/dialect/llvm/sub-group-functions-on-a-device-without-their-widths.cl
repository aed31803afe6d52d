/*!
[test]
kernel_name: k
global_size: 4
local_size: 4
arg_in: 0 buffer int[4] 100 -100 90 -7
arg_out: 0 buffer int[4] 127 100 -100 -100
arg_out: 1 buffer int[4] 100 0 90 83
arg_in: 2 buffer long[4] 1 0x123456789 3 4
arg_out: 2 buffer long[4] repeat 0x123456789
!*/
// not-on-webgpu: of this kind
// targets: vulkan
// build_options: -cl-std=CL2.0
// flags: --without int8,int16,int64
// check-not: OpCapability Int

kernel void k(global int *least, global int *sums, global long *shared) {
  size_t id = get_local_id(0);
  char small = least[id];
  least[id] = sub_group_scan_exclusive_min(small);
  sums[id] = sub_group_scan_inclusive_add(small);
  shared[id] = sub_group_broadcast(shared[id], 1);
}
