/*!
[test]
kernel_name: k
global_size: 4
arg_in: 0 buffer int[4] 0 65532 69999 139999
arg_out: 0 buffer int[4] 1 2 3 4
!*/
// Each row is past one instruction's size, and the whole is past one record's.

typedef struct { int count; uchar bytes[70000]; } Row;
constant Row rows[2] = {{1, {[0] = 1, [1 ... 65531] = 9, [65532] = 2, [65533 ... 69998] = 8, [69999] = 3}},
                        {2, {[0 ... 69998] = 7, [69999] = 4}}};

kernel void k(global int *at) {
    int i = at[get_global_id(0)];
    at[get_global_id(0)] = rows[i / 70000].bytes[i % 70000];
}
