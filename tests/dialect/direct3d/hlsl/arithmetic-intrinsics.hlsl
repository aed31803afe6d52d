/*!
[config]
name: the arithmetic intrinsics, on scalars and vectors
targets: vulkan
clang: 22
[test]
kernel_name: main
global_size: 1
arg_out: 0 buffer float[72] 1 0.25 0 0.75 0.75 0.75 1 0.5 0.5 14.3239 28.6479 28.6479 1.5708 0 -2.0944 1 0 -1 \
    -1 1 0 1 0 0 2.5 0.5 -2.5 0.15625 0.15625 0.15625 1 0 -2 -2 9 0 9 9 1 0.6 0 -0.8 8 -10 6 13 20 16 -1 -2 -2 0.6 \
    0 -0.8 5 3 -5 6436 115 65139 1 0 1 4 -1 31 6 -1 2 6 -1 32 tolerance 0.001
arg_in: 1 buffer float4[2] 3 0 -4 0.25 1 2 2 0
arg_in: 2 buffer int4[1] -6 0x50 0 0x01ff0203
!*/
// also-build: -Od

using namespace hlsl;
typedef vector<float, 3> float3;
[[vk::binding(0, 0)]] RWStructuredBuffer<float> Out;
[[vk::binding(1, 0)]] StructuredBuffer<vector<float, 4> > Reals;
[[vk::binding(2, 0)]] StructuredBuffer<vector<int, 4> > Integers;
static unsigned at;
static void put(float value) { Out[at++] = value; }
static void put3(float3 value) { put(value.x); put(value.y); put(value.z); }

[numthreads(1, 1, 1)]
void main() {
    float3 a = Reals[0].xyz, b = Reals[1].xyz, quarter = Reals[0].www;
    vector<int, 3> n = Integers[0].xyz;
    vector<unsigned, 3> u = n;
    unsigned bytes = Integers[0].w;
    put3(__builtin_hlsl_elementwise_saturate(a + quarter));         // = 1 0.25 0
    put3(__builtin_hlsl_elementwise_frac(a - quarter));             // = 0.75 0.75 0.75
    put3(__builtin_hlsl_elementwise_rsqrt(b * b));                  // = 1 0.5 0.5
    put3(__builtin_hlsl_elementwise_degrees(quarter * b));          // = 14.3239 28.6479 28.6479
    put3(__builtin_hlsl_elementwise_radians(a * 30));               // = 1.5708 0 -2.0944
    put3(__builtin_hlsl_elementwise_sign(a));                       // = 1 0 -1
    put3(__builtin_hlsl_elementwise_sign(n));                       // = -1 1 0
    put3(__builtin_hlsl_step(b, a));                                // = 1 0 0
    put3(__builtin_hlsl_lerp(a, b, quarter));                       // = 2.5 0.5 -2.5
    put3(__builtin_spirv_smoothstep(b - b, b, b * quarter));        // = 0.15625 0.15625 0.15625
    put3(__builtin_hlsl_elementwise_clamp(a, -b, b));               // = 1 0 -2
    put3(__builtin_hlsl_elementwise_clamp(n, n - n - 2, n - n + 9)); // = -2 9 0
    put3(__builtin_hlsl_elementwise_clamp(u, u - u + 1, u - u + 9)); // = 9 9 1
    put3(__builtin_hlsl_normalize(a));                              // = 0.6 0 -0.8
    put3(__builtin_hlsl_crossf32(a, b));                            // = 8 -10 6
    put3(__builtin_spirv_reflect(a, b));                            // = 13 20 16
    put3(__builtin_spirv_faceforward(b, a, a));                     // = -1 -2 -2
    put3(__builtin_spirv_refract(a / 5, a / -5, quarter.x));        // = 0.6 0 -0.8
    put(__builtin_spirv_length(a));                                 // = 5
    put(__builtin_spirv_distance(a, a + b));                        // = 3
    put(__builtin_hlsl_dot(a, b));                                  // = -5
    put(__builtin_hlsl_dot(n, n));                                  // = 6436
    put(__builtin_hlsl_dot4add_i8packed(bytes, bytes, 100));        // = 115
    put(__builtin_hlsl_dot4add_u8packed(bytes, bytes, 100u));       // = 65139
    put(__builtin_hlsl_any(n));                                     // = 1
    put(__builtin_hlsl_all(a));                                     // = 0
    put3((vector<int, 3>)__builtin_hlsl_elementwise_firstbitlow(u)); // = 1 4 -1
    put3((vector<int, 3>)__builtin_hlsl_elementwise_firstbithigh(u)); // = 31 6 -1
    put3((vector<int, 3>)__builtin_hlsl_elementwise_firstbithigh(n)); // = 2 6 -1
    put(__builtin_hlsl_elementwise_f16tof32(u.y << 8));             // = 32
}
