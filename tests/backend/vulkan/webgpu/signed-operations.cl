// naga takes the sign of an operation from its operands' types, and every integer of ours is unsigned.
/*!
[test]
kernel_name: k
global_size: 1
arg_in: 0 buffer int[9] 0 0 0 0 0 0 0 5 -5
arg_out: 0 buffer int[9] -3 -1 -4 -7 7 -3 -1 -7 2
arg_in: 1 int -7
arg_in: 2 int 2
!*/
// targets: vulkan
kernel void k(global int *out, int x, int y) {
    out[0] = x / y;
    out[1] = (x - 2) % y;
    out[2] = x >> 1;
    out[3] = min(x, y);
    out[4] = abs(x);
    out[5] = (int)((float)x / 2.0f);
    out[6] = mul_hi(x, y);
    atomic_min(out + 7, x);
    atomic_max(out + 8, y);
}
