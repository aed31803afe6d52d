kernel void stencil(global const float *heat, global const float *power, global float *next, int width, int height,
                    float step, float resistance_x, float resistance_y) {
  int x = get_global_id(0), y = get_global_id(1);
  if (x >= width || y >= height)
    return;
  float here = heat[y * width + x];
  float across = heat[y * width + max(x - 1, 0)] + heat[y * width + min(x + 1, width - 1)] - 2.0f * here;
  float down = heat[max(y - 1, 0) * width + x] + heat[min(y + 1, height - 1) * width + x] - 2.0f * here;
  next[y * width + x] = here + step * (power[y * width + x] + across / resistance_x + down / resistance_y);
}
