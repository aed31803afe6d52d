/*!
[test]
name: every finite half, and the numbers around the middle between it and the next
kernel_name: every_half
global_size: 31744
local_size: 64
arg_in: 0 buffer uint[2] 0 0
arg_out: 0 buffer uint[2] 0 31744

[test]
kernel_name: specials
global_size: 1
arg_in: 0 buffer float[8] inf -inf 1e30 -1e30 1e-30 -1e-30 0 -2
arg_out: 1 buffer ushort[32] 0x7C00 0xFC00 0x7C00 0xFC00 0 0x8000 0 0xC000 \
                             0x7C00 0xFC00 0x7BFF 0xFBFF 0 0x8000 0 0xC000 \
                             0x7C00 0xFC00 0x7C00 0xFBFF 1 0x8000 0 0xC000 \
                             0x7C00 0xFC00 0x7BFF 0xFC00 0 0x8001 0 0xC000
arg_in: 2 buffer ushort[7] 0 0 0 0 0x7C00 0xFE00 0x3C00
arg_out: 3 buffer float[6] inf nan 1 0 inf nan
!*/
// not-on-webgpu: no `double`
// check-not(vulkan): OpCapability Float16

#define STORED(function, value) (function(value, 0, (half *)&bits), bits)

float value_of(uint bits) {
    uint exponent = bits >> 10, fraction = bits & 0x3FF;
    return (float)(exponent ? fraction + 0x400 : fraction) * as_float((exponent + !exponent + 102) << 23);
}

kernel void every_half(global uint *faults_and_runs) {
    ushort low = get_global_id(0), high = low + 1, even = low + (low & 1), bits = low | 0x8000;
    float exact = value_of(low), middle = (exact + value_of(high)) * 0.5f;
    float under = as_float(as_uint(middle) - 1), over = as_float(as_uint(middle) + 1);
    double barely_over = as_double(as_ulong((double)middle) + 1);
    uint faults = vload_half(0, (half *)&bits) != -exact;
    faults |= (STORED(vstore_half, exact) != low) << 1;
    faults |= (STORED(vstore_half_rtp, exact) != low) << 2;
    faults |= (STORED(vstore_half, middle) != even) << 3;
    faults |= (STORED(vstore_half_rte, under) != low) << 4;
    faults |= (STORED(vstore_half_rte, -over) != (high | 0x8000)) << 5;
    faults |= (STORED(vstore_half_rtz, over) != low) << 6;
    faults |= (STORED(vstore_half_rtp, under) != high) << 7;
    faults |= (STORED(vstore_half_rtp, -over) != (low | 0x8000)) << 8;
    faults |= (STORED(vstore_half_rtn, -under) != (high | 0x8000)) << 9;
    faults |= (STORED(vstore_half, barely_over) != high) << 10;
    atomic_or(faults_and_runs, faults);
    atomic_inc(faults_and_runs + 1);
}

kernel void specials(global float *floats, global half *stored, global half *halves, global float *loaded) {
    float8 values = vload8(0, floats);
    vstore_half8(values, 0, stored);
    vstore_half8_rtz(values, 1, stored);
    vstore_half8_rtp(values, 2, stored);
    vstore_half8_rtn(values, 3, stored);
    vstore3(vloada_half3(1, halves), 0, loaded);
    vstore3(vload_half3(1, halves), 1, loaded);
}
