/*!
[test]
kernel_name: k
global_size: 1
arg_out: 0 buffer int[3] 8 5 1
arg_in: 1 buffer ulong[2] 0 0
arg_in: 2 int 1
!*/
// not-on-webgpu: stored into a buffer
// The host can follow these pointers, so the variables are passed by address, and it relocates `link`.
// targets: vulkan
// build_options: -cl-std=CL2.0
// also-build: -O0
// check: ProgramScopeVariablePointerPushConstant
// check: ProgramScopeVariablePointerRelocation

global int numbers[2] = {5, 7}, other;
global int *global link = &numbers[1];

typedef struct { global int *volatile at; } Slot;

__attribute__((noinline)) static int bump(void) { return ++*link; }

kernel void k(global int *out, global Slot *slots, int which) {
    slots[0].at = numbers;
    out[0] = bump();
    out[1] = *slots[0].at;
    out[2] = slots[0].at + which == link;
    link = &other;
}
