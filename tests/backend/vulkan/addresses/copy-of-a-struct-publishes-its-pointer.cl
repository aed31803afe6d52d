/*!
[test]
kernel_name: k
global_size: 1
arg_out: 0 buffer ulong[4] @1+4 7 @1 8
arg_in: 1 buffer int[2] 0 0
arg_in: 2 int 0
!*/
typedef struct { global int *at; ulong tag; } Entry;

kernel void k(global Entry *entries, global int *data, int first) {
    Entry own[2];
    own[first] = (Entry){data + 1, 7};
    own[1 - first] = (Entry){data, 8};
    __builtin_memcpy(entries, own, sizeof own);
}
