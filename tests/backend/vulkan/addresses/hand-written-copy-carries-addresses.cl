/*!
[test]
kernel_name: k
global_size: 1
arg_in: 0 buffer ulong[1] @100+4
arg_in: 1 buffer int[1] 0
arg_out: 0 buffer ulong[1] @1
arg_in: 2 int 8
arg_in: 100 buffer int[2] 3 4
arg_out: 1 buffer int[1] 4
!*/
// also-build: -O0

kernel void k(global volatile uchar *bytes, global int *out, int count) {
    global int *theirs, *ours = out;
    for (int i = 0; i < count; i++) ((uchar *)&theirs)[i] = bytes[i];
    *out = *theirs;
    for (int i = 0; i < count; i++) bytes[i] = ((uchar *)&ours)[i];
}
