/*!
[config]
name: a counter takes the lowest free binding, or the one that a flag names
targets: vulkan
flags: -fvk-bind-counter u4 0 7 0
[test]
kernel_name: main
global_size: 1
arg_out: 0 buffer int[4] * 30 -20 *
arg_in: 1 buffer uint[1] 1
arg_out: 1 buffer uint[1] 3
arg_in: 2 buffer int[4] 10 20 30 40
arg_in: 3 buffer uint[1] 3
arg_out: 3 buffer uint[1] 1
arg_out: 4 buffer uint[4] 5 6 4 16
arg_in: 7 buffer uint[1] 5
arg_out: 7 buffer uint[1] 7
!*/
// dxc -T cs_6_0

AppendStructuredBuffer<int> kept : register(u0);
ConsumeStructuredBuffer<int> work : register(u2);
RWStructuredBuffer<uint> steps : register(u4);

[numthreads(1, 1, 1)]
void main()
{
    kept.Append(work.Consume());
    kept.Append(-work.Consume());
    steps[0] = steps.IncrementCounter();
    steps[1] = steps.IncrementCounter();
    uint count, stride;
    work.GetDimensions(count, stride);
    steps[2] = count;
    steps[3] = count * stride;
}
