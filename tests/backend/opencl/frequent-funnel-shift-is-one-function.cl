/*!
[test]
kernel_name: k
global_size: 1
arg_in: 0 buffer uint[2] 0x12345678 0x9abcdef0
arg_out: 0 buffer uint[2] 0xdef01234 0x56789abc
!*/
// targets: opencl
// check: OpFunction %uint Inline
// check-count: 1 OpShiftLeftLogical

// Each step turns 64 bits by one byte, and 1,030 steps are six bytes.
#define STEP { uint high = pair[0], low = pair[1]; pair[0] = high << 8 | low >> 24; pair[1] = low << 8 | high >> 24; }
#define TEN(x) x x x x x x x x x x

kernel void k(volatile global uint *pair) { TEN(TEN(TEN(STEP))) TEN(STEP STEP STEP) }
