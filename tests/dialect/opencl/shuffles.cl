/*!
[test]
kernel_name: shuffles
global_size: 1
arg_in: 0 buffer short[16] 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25
arg_in: 1 buffer ushort[4] 1 14 21 65535
arg_out: 2 buffer short[12] 11 24 15 25   11 20 19 21   13 14 10 17
!*/
// Only the low bits of an index count.

kernel void shuffles(global short *in, global ushort *indices, global short *out) {
    short16 all = vload16(0, in);
    ushort4 mask = vload4(0, indices);
    vstore4(shuffle(all, mask), 0, out);
    vstore4(shuffle2(all.lo.lo, all.hi.lo, mask), 1, out);
    vstore4(shuffle2(all.lo.lo, all.lo.hi, (ushort4)(3, 4, 8, 15)), 2, out);
}
