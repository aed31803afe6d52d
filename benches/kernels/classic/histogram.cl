#define BINS 64

kernel void histogram(global const uchar4 *pixels, int n, global uint *counts) {
  local uint bins[BINS];
  for (int i = get_local_id(0); i < BINS; i += get_local_size(0))
    bins[i] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = get_global_id(0); i < n; i += get_global_size(0)) {
    uchar4 pixel = pixels[i];
    atomic_inc(&bins[(77 * pixel.x + 150 * pixel.y + 29 * pixel.z) >> 10]);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = get_local_id(0); i < BINS; i += get_local_size(0))
    atomic_add(&counts[i], bins[i]);
}
