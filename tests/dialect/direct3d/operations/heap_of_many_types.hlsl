// dxc -T cs_6_6
// targets: vulkan
// flags: -fvk-bind-resource-heap 3 1
// check-count: 4 Binding 3
// check-count: 1 Coherent

// Each type that is taken from the heap is a variable of its own on the heap's binding.
struct Indices { uint source; uint sink; };

[numthreads(8, 8, 1)]
void main(uint2 at : SV_DispatchThreadID)
{
    ConstantBuffer<Indices> indices = ResourceDescriptorHeap[0];
    Texture2D<float4> source = ResourceDescriptorHeap[indices.source];
    RWTexture2D<float4> sink = ResourceDescriptorHeap[indices.sink];
    globallycoherent RWBuffer<int> total = ResourceDescriptorHeap[1];
    sink[at] = source[at];
    InterlockedAdd(total[0], 1);
}
