// Once the call is inlined, the position's low bits are known in every turn, so one case is left and no array.
/*!
[test]
kernel_name: k
global_size: 1
arg_in: 0 buffer uint[4] 1 2 3 4
arg_in: 1 uint 3
arg_out: 0 buffer uint[4] 6 2 3 12
!*/
// targets: vulkan
// also-build: -O0
// check-not: OpSwitch
// check-not: OpFunctionCall
// check-not: OpVariable {{.*}} Function

typedef struct { uint length, sums[4]; } State;

__attribute__((noinline)) void append(State *state, uint word, uint length) {
    switch (state->length & 3) {
    case 0: state->sums[0] += word; break;
    case 1: state->sums[1] ^= word; break;
    case 2: state->sums[2] *= word; break;
    default: state->sums[3] = 0;
    }
    state->length += length;
}

kernel void k(global uint *words, uint count) {
    State state = {0};
    for (uint i = 0; i < count; i++) append(&state, words[i], 4);
    words[0] = state.sums[0];
    words[3] = state.length;
}
