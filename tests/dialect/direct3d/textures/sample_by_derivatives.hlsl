/*!
[config]
name: a quad's coordinates choose the level
targets: vulkan
[test]
kernel_name: main
global_size: 2 2
arg_out: 0 buffer float[36] 21 22 23 24 22 21 24 23 300 300 300 300 1 1 1 1 1 1 1 1 2 2 2 2 4 4 4 4 0 0 1 1 1 \
    1 1 1 tolerance 0.1
arg_in: 1 image float 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 21 22 23 24 300 image_type 2d image_width 4 image_height 4 \
    image_mip_levels 3
arg_in: 2 image float 0.1 0.2 0.3 0.4 0.9 image_type 2d image_width 2 image_height 2 image_mip_levels 2 \
    image_channel_order DEPTH
arg_in: 3 sampler normalized_coords 1 addressing_mode REPEAT filter_mode NEAREST
arg_in: 4 sampler normalized_coords 1 addressing_mode REPEAT filter_mode NEAREST compare LESS
!*/
// dxc -T cs_6_8

RWStructuredBuffer<float> result : register(u0);
Texture2D<float> plane : register(t1);
Texture2D<float> depths : register(t2);
SamplerState sharp : register(s3);
SamplerComparisonState less : register(s4);
static uint at;
void put(float value) { result[at] = value; at += 4; }

[numthreads(2, 2, 1)]
void main(uint2 thread : SV_GroupThreadID)
{
    at = 2 * thread.y + thread.x;
    float2 uv = 0.25 + 0.5 * thread;
    put(plane.Sample(sharp, uv));                               // = 21 22 23 24
    put(plane.Sample(sharp, uv, int2(1, 0)));                   // = 22 21 24 23
    put(plane.Sample(sharp, uv, 0, 2.0));                       // = 300 300 300 300
    put(plane.SampleBias(sharp, uv, -1));                       // = 1 1 1 1
    put(plane.CalculateLevelOfDetail(sharp, uv));               // = 1 1 1 1
    put(plane.CalculateLevelOfDetail(sharp, 8 * uv));           // = 2 2 2 2
    put(plane.CalculateLevelOfDetailUnclamped(sharp, 8 * uv));  // = 4 4 4 4
    put(depths.SampleCmp(less, uv, 0.25));                      // = 0 0 1 1
    put(depths.SampleCmpBias(less, uv, 0.5, 1));                // = 1 1 1 1
}
