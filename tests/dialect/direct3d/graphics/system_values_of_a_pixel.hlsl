// dxc -T ps_6_6
// targets: vulkan
// emit: reflection
// check: "stage": "pixel"
// check: "semantic": "EDGE"
// check: "rows": 2
// check: "type": "float2"
// check: "built_in": "Layer"
// check: "semantic": "SV_Target"
// check: "index": 2
// check: "location": 2
// check: "type": "int2"
// check: "sample_count": 0

int2 main(float2 edges[2] : EDGE, uint layer : SV_RenderTargetArrayIndex) : SV_Target2
{
    return int2(edges[layer].y, GetRenderTargetSampleCount());
}
