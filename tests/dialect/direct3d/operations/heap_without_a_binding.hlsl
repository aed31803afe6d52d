// dxc -T cs_6_6
// targets: vulkan
// refuse: `ResourceDescriptorHeap` has no set and binding
// refuse: -fvk-bind-resource-heap BINDING SET

[numthreads(1, 1, 1)]
void main()
{
    RWByteAddressBuffer sink = ResourceDescriptorHeap[0];
    sink.Store(0, 1);
}
