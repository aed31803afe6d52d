// dxc -T cs_6_8
// targets: vulkan
// flags: -fvk-u-shift 4 all -fvk-bind-resource-heap 0 2
// emit: reflection
// check: "subgroup_sizes": [
// check: 8,
// check: 32
// check: "shader_resources": [
// check: "binding": 0,
// check: "name": "u0.space0.counter",
// check: "is_counter": true
// check: "binding": 4,
// check: "kind": "storage-buffer",
// check: "class": "unordered-access",
// check: "set": 1,
// check: "kind": "sampled-image",
// check: "count": 3,
// check: "kind": "uniform-texel-buffer",
// check: "count": null,
// check: "name": "ResourceDescriptorHeap",
// check: "kind": "uniform-buffer",
// check: "mutableDescriptorType"
// check: "robustBufferAccess2"
// check: "robustImageAccess2"
// check: "subgroupSizeControl"
// check-not: shaderZeroInitializeWorkgroupMemory

struct Constants { uint layer; };
AppendStructuredBuffer<float> sink : register(u0);
Texture2D<float> layers[3] : register(t1, space1);
groupshared float tile[64];

[numthreads(64, 1, 1)]
[WaveSize(8, 32)]
void main(uint i : SV_GroupIndex)
{
    ConstantBuffer<Constants> constants = ResourceDescriptorHeap[0];
    Buffer<float> weights = ResourceDescriptorHeap[1];
    tile[i] = layers[constants.layer][uint2(i, 0)] * weights[i];
    GroupMemoryBarrierWithGroupSync();
    sink.Append(tile[63 - i]);
}
