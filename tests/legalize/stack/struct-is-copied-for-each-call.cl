/*!
[test]
kernel_name: k
global_size: 1
arg_out: 0 buffer int[1] 14
arg_in: 1 int 3
!*/
// also-build: -O0

typedef struct { int values[5]; } Row;

__attribute__((noinline)) static int total(Row row, int n) {
    row.values[n] += n * n;
    return n == 0 ? 0 : total(row, n - 1) + row.values[n] + row.values[n - 1];
}

kernel void k(global int *out, int n) { *out = total((Row){{0}}, n); }
