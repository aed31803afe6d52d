/*!
[config]
targets: vulkan
[test]
kernel_name: k
global_size: 4
local_size: 4
arg_in: 0 buffer uchar[8] 1 2 3 4 5 6 7 8
arg_out: 0 buffer uchar[8] 1 18 17 16 15 6 7 8
arg_in: 1 buffer ushort[6] 1 2 3 4 5 6
arg_out: 1 buffer ushort[6] 1 102 103 104 105 6
arg_in: 2 buffer uchar[4] NULL
!*/
// flags: --without int8 --without int16 --without int64 --without storage8 --without storage16
// check: OpAtomicAnd
// check: OpAtomicOr
// check-not: OpTypeInt {{(8|16|64)}}

kernel void k(global uchar *bytes, global ushort *halves, local uchar *shared) {
    uint i = get_global_id(0);
    shared[i] = 15 + i;
    barrier(CLK_LOCAL_MEM_FENCE);
    bytes[i + 1] = shared[3 - i];
    halves[i + 1] += 100;
}
