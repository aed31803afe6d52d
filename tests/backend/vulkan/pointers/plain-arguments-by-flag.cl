/*!
[config]
targets: vulkan
[test]
kernel_name: k
global_size: 2
arg_out: 0 buffer float[2] 1308.5 1409.5
arg_in: 1 char 3
arg_in: 2 float4 0.5 1 2 4
arg_in: 3 short 1000
arg_in: 4 int4 1 2 301 402
!*/
// also: --plain-arguments uniform
// also: --plain-arguments storage
// also: --vulkan-version 1.4
// check: ArgumentPodPushConstant
// check-not: StoragePushConstant

typedef struct { int rows[4]; } Table;

kernel void k(global float *out, char small, float4 lanes, short medium, Table table) {
    size_t i = get_global_id(0);
    out[i] = small + lanes.x + lanes.w + medium + table.rows[i + 2];
}
