// dxc -T cs_6_0
// targets: vulkan
// check-count: 4 OpImageSparseTexelsResident

// Not run: lavapipe crashes when asked for the residency of an image that is not sparse.
RWStructuredBuffer<float> result : register(u0);
Texture2D<float> plane : register(t1);
RWTexture2D<float> writable : register(u2);
StructuredBuffer<float> structured : register(t3);
SamplerState state : register(s4);
static uint at;
void put(float value, uint status) { result[at++] = CheckAccessFullyMapped(status) ? value : -1; }

[numthreads(1, 1, 1)]
void main()
{
    uint status;
    float value = plane.Load(int3(1, 0, 0), 0, status);
    put(value, status);
    value = plane.SampleLevel(state, 0.75, 0, 0, status);
    put(value, status);
    value = plane.Gather(state, 0.5, 0, status).x;
    put(value, status);
    value = writable.Load(int2(0, 0), status);
    put(value, status);
    value = structured.Load(0, status);
    put(value, status);
}
