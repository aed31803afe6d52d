// About fifty instructions: what a JIT hands over at a time.

kernel void blur(global float *out, global const float *in, constant float *weights, int width, int radius) {
    int x = get_global_id(0), y = get_global_id(1);
    float sum = 0, total = 0;
    for (int offset = -radius; offset <= radius; offset++) {
        float weight = weights[abs(offset)];
        sum += weight * in[y * width + clamp(x + offset, 0, width - 1)];
        total += weight;
    }
    out[y * width + x] = total > 0 ? sum / total : 0;
}
