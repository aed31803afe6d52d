/*!
[config]
name: a dot product of halves is added to a float
targets: vulkan
[test]
kernel_name: main
global_size: 1
arg_in: 0 buffer float[1] 100000.25
arg_out: 0 buffer float[1] 99994.75
arg_in: 1 buffer half[4] 1.5 -2 3 5
!*/
// dxc -T cs_6_4 -enable-16bit-types

RWStructuredBuffer<float> result : register(u0);
StructuredBuffer<half2> pairs : register(t1);

[numthreads(1, 1, 1)]
void main()
{
    result[0] = dot2add(pairs[0], pairs[1], result[0]);
}
