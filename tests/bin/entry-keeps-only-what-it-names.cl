/*!
[test]
kernel_name: kept
arg_out: 0 buffer int[2] 1 2
!*/
// A kernel that the kept one calls stays as a plain function, and one that would be refused is no obstacle.
// flags: --entry kept
// also-build: -O0
// also-clang: 19
// check-count: 1 OpEntryPoint
// check-not: Export
// check-not: dropped

__attribute__((noinline)) kernel void called(global int *out) { out[1] = 2; }

kernel void kept(global int *out) {
    out[0] = 1;
    called(out);
}

kernel void dropped(void) { __asm__ volatile("nop"); }
