// `bias` may be null. A descriptor cannot say so, so pointee passes that one buffer by address.

kernel void scale(global float *x, global const float *bias, float a) {
    size_t i = get_global_id(0);
    x[i] = a * x[i] + (bias ? bias[i] : 0);
}
