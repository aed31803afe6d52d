// A little of everything that a kernel has, for text and bitcode to agree on.
typedef struct {
    float4 position;
    int links[3];
    uchar kind;
} Particle;

constant float weights[4] = {0.1f, 0.2f, 0.3f, 0.4f};
constant sampler_t nearest = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

static float pull(global const Particle *particle, int link) {
    switch (particle->kind) {
    case 0: return weights[link & 3];
    case 1:
    case 7: return particle->position.y;
    default: return fabs(particle->position.x);
    }
}

__attribute__((reqd_work_group_size(8, 1, 1)))
kernel void step(global Particle *particles, read_only image2d_t field, global int *moved, int count) {
    local float pulls[8];
    global Particle *own = particles + get_global_id(0);
    float total = 0;
#pragma nounroll
    for (int i = 0; i < count; i++) total += pull(particles + own->links[i % 3], i);
    pulls[get_local_id(0)] = total;
    barrier(CLK_LOCAL_MEM_FENCE);
    own->position = own->position.wzyx + read_imagef(field, nearest, own->position.xy) * pulls[3];
    if (total > 1) atomic_inc(moved);
}
