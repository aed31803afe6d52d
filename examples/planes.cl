kernel void pick(global float *out, global float *even, global float *odd, int width) {
    global float *planes[] = {even, odd};
    int i = get_global_id(0), start;
    if (!__builtin_mul_overflow(i, width, &start))
        out[i] = planes[i % 2][start + i];
}
