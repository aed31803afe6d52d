/*!
[config]
name: precise arithmetic rounds twice, and fma once
targets: vulkan
[test]
kernel_name: main
global_size: 1
arg_out: 0 buffer float[4] 0 0 0x1p-60 7
arg_in: 1 buffer float[4] 0x1.001p0 -0x1.002p0 2 3
arg_in: 2 buffer double[2] 0x1.00000004p0 -0x1.00000008p0
!*/
// not-on-webgpu: no `double`
// dxc -T cs_6_0
// check-count: 7 NoContraction

RWStructuredBuffer<float> result : register(u0);
StructuredBuffer<float> x : register(t1);
StructuredBuffer<double> d : register(t2);

[numthreads(1, 1, 1)]
void main()
{
    precise float product = mad(x[0], x[0], x[1]);
    precise float sum = dot(float2(x[1], x[0]), float2(1, x[0]));
    result[0] = product;
    result[1] = sum;
    result[2] = (float)fma(d[0], d[0], d[1]);
    result[3] = mad(x[2], x[3], 1);
}
