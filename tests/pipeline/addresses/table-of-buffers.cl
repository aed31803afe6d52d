/*!
[test]
kernel_name: k
global_size: 2
arg_in: 0 buffer ulong[6] @100 @101 @102  @101 @100+8 @103
arg_in: 100 buffer float[4] 1 2 3 4
arg_in: 101 buffer float[2] 10 20
arg_out: 102 buffer float[2] 11 22
arg_out: 103 buffer float[2] 13 24
!*/
// also-build: -O0
// also(vulkan): --buffers-by-address
// also(vulkan): --without int8,int16,int64,storage8,storage16

// A batched operation: each job names its own buffers, and none of them is an argument.

typedef struct { global const float *a, *b; global float *sum; } Job;

kernel void k(global const Job *jobs) {
    Job job = jobs[get_global_id(0)];
    for (int i = 0; i < 2; i++) job.sum[i] = job.a[i] + job.b[i];
}
