// A body's fourth lane is its mass.
kernel void nbody(global const float4 *bodies, global float4 *velocities, global float4 *moved, int n, float dt,
                  float softening, local float4 *tile) {
  int id = get_global_id(0), size = get_local_size(0);
  float4 self = bodies[id];
  float3 pull = 0.0f;
  for (int start = 0; start < n; start += size) {
    tile[get_local_id(0)] = bodies[start + get_local_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = 0; i < size; i++) {
      float3 apart = tile[i].xyz - self.xyz;
      float inverse = rsqrt(dot(apart, apart) + softening);
      pull += apart * (tile[i].w * inverse * inverse * inverse);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  float4 velocity = velocities[id] + (float4)(pull * dt, 0.0f);
  velocities[id] = velocity;
  moved[id] = self + velocity * dt;
}
