kernel void reduce(global const float *in, uint n, local float *partial, global float *sums) {
  size_t id = get_local_id(0);
  float sum = 0.0f;
  for (size_t i = get_global_id(0); i < n; i += get_global_size(0))
    sum += in[i];
  partial[id] = sum;
  for (size_t step = get_local_size(0) / 2; step > 0; step /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id < step)
      partial[id] += partial[id + step];
  }
  if (id == 0)
    sums[get_group_id(0)] = partial[0];
}
