// Literal samplers, arguments and constants are sets 0, 1 and 2. `plain` gets a buffer, so that it has set 1 too.
// targets: vulkan
// flags: --clvk
// check: OpDecorate %pool DescriptorSet 2
// check: ArgumentStorageBuffer {{.*}} %uint_0 %uint_1 %uint_0
// check: ArgumentPodUniform
// check: LiteralSampler %uint_0
// check-not: SignedZeroInfNanPreserve
constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
constant float table[256] = {3, 1, 4, [255] = 9};

kernel void k(global float *out, read_only image2d_t image) {
    *out += table[read_imageui(image, nearest, (int2)(0)).x & 255];
}

kernel void plain(int n) {}
