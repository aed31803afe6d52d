/*!
[test]
kernel_name: common
arg_in: 0 buffer float2[6] 1 -2 3 6 0.5 0.25 0 0 0 0 0 0
arg_out: 0 buffer float2[6] 2 0 0 1 0.5 0.15625 3.5 -11.75 nan nan 0.5 1

[test]
kernel_name: geometric
arg_in: 0 buffer float4[5] 1 2 2 4 4 6 2 4 0 0 0 0 0 0 0 0 0 0 0 0
arg_out: 0 buffer float4[5] -8 6 -2 0 0.2 0.4 0.4 0.8 0 0 0 0 5 5 2 7 5 5 0.6 -1 tolerance 1e-5
!*/
// targets: vulkan
// also: --fast-math

kernel void common(global float2 *v) {
    float2 a = v[0], b = v[1], t = v[2];
    v[0] = mix(a, b, t);
    v[1] = step(4.0f, b);
    v[2] = smoothstep(0.0f, 1.0f, t);
    v[3] = mad(a, b, t);
    v[4] = nan(as_uint2(a));
    v[5] = smoothstep((float2)(0, -4), (float2)(2, -3), a);
}

kernel void geometric(global float4 *v) {
    float4 a = v[0], b = v[1];
    v[0] = cross(a, b);
    v[1] = normalize(a);
    v[2] = fast_normalize(v[2]);
    v[3] = (float4)(length(a), distance(a.xy, b.xy), length(-a.y), distance(a.x, -b.y));
    v[4] = (float4)(fast_length(a), fast_distance(a, b), fast_normalize((b - a).xy).x, normalize(-a.z));
}
