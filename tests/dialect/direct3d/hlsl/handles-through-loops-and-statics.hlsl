/*!
[config]
name: two buffers swap in a loop, and one comes back from a function
targets: vulkan
clang: 22
[test]
kernel_name: main
global_size: 2
arg_in: 0 buffer int[2] 1 2
arg_out: 0 buffer int[2] 4 108
arg_in: 1 buffer int[2] 0 0
arg_out: 1 buffer int[2] 108 16
arg_in: 2 buffer int[1] 3
arg_in: 3 buffer int[2] 10 20
arg_out: 3 buffer int[2] 11 21
arg_in: 4 buffer int[2] 30 40
arg_out: 4 buffer int[2] 30 41
!*/
// not-on-webgpu: arrays of resources
// also-build: -Od

using namespace hlsl;
RWStructuredBuffer<int> Ping : register(u0);
RWStructuredBuffer<int> Pong : register(u1);
StructuredBuffer<int> Rounds : register(t2);
RWBuffer<int> Pages[2] : register(u3);
struct Link { RWStructuredBuffer<int> from, to; };
static Link link = { Ping, Pong };

__attribute__((noinline)) static RWStructuredBuffer<int> pick(bool first) {
    if (first) return Ping;
    return Pong;
}

static void bump(RWBuffer<int> pages[2], unsigned i) { for (unsigned page = 0; page <= i; page++) pages[page][i] += 1; }

[numthreads(2, 1, 1)]
void main(unsigned i : SV_GroupIndex) {
    for (int round = 0; round < Rounds[0]; round++) {
        link.to[i] = 2 * link.from[i];
        RWStructuredBuffer<int> old = link.from;
        link.from = link.to;
        link.to = old;
    }
    pick(i == 1)[i] += 100;
    RWBuffer<int> pages[2] = { Pages[0], Pages[1] };
    bump(pages, i);
}
