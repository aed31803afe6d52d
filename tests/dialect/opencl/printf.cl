/*!
[test]
kernel_name: report
global_size: 1
arg_in: 0 buffer int[2] 7 -1
arg_out: 0 buffer int[2] 7 0
arg_out: printf buffer uint[10] 8 0 7 1 0x3FC00000 0 7 0x00080007 0x00000009 0
!*/
// also-build: -O0
// prints: 7 seven 1.5 700000000 7,8,9
// check(vulkan): OpString "%d %s %.1f %lx %v3hd
// check(vulkan): PrintfInfo {{%\w+}} {{%\w+}} %uint_4 %uint_4 %uint_4 %uint_8 %uint_8
// check-not(vulkan): Float64

kernel void report(global int *values) {
    int x = values[0];
    values[1] = printf("%d %s %.1f %lx %v3hd\n", x, "seven", x - 5.5f, (long)x << 32, (short3)(x, x + 1, x + 2));
}
