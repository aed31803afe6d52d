/*!
[test]
kernel_name: k
global_size: 2
arg_out: 0 buffer int[2] 321 87654321
arg_in: 1 buffer int[2] 3 8
!*/
// Each frame links itself to its caller's, and the deepest reads them all.
// also-build: -O0
// flags(vulkan): --without device-address

typedef struct Link { struct Link *up; int digit; } Link;

__attribute__((noinline)) static int descend(Link *up, int digit, int last) {
    Link here = {up, digit};
    if (digit < last) return descend(&here, digit + 1, last) + here.digit - digit;
    int number = 0;
    for (Link *link = &here; link; link = link->up) number = 10 * number + link->digit;
    return number;
}

kernel void k(global int *out, global const int *depths) { out[get_global_id(0)] = descend(0, 1, depths[get_global_id(0)]); }
