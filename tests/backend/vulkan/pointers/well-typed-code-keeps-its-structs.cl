/*!
[config]
targets: vulkan
[test]
kernel_name: k
global_size: 2
arg_in: 0 buffer float[16] 1 2 3 4 0.5 9 9 9 5 6 7 8 2 9 9 9
arg_out: 0 buffer float[16] 0.5 1 1.5 2 0.5 10 9 9 10 12 14 16 2 9 10 9
!*/
// also-build: -O0
// check: OpMemberDecorate %struct_Body 1 Offset 16
// check: OpAccessChain %_ptr_StorageBuffer_v4float
// check-not: OpBitcast
// check-not: %_ptr_StorageBuffer_uint
// check-not: OpCapability Int64
// check-count: 1 Binding 0

typedef struct Body { float4 position; float mass; float history[2]; } Body;

kernel void k(global Body *bodies) {
    size_t i = get_global_id(0);
    bodies[i].position *= bodies[i].mass;
    bodies[i].history[i & 1] += 1;
}
