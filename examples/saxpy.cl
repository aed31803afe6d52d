// clang-19 -target spir64 -O2 -S -emit-llvm -fno-discard-value-names saxpy.cl

kernel void saxpy(global float *y, global const float *x, float a) {
    size_t i = get_global_id(0);
    y[i] += a * x[i];
}
