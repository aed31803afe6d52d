// Bitcode has no lines to show, so the message prints the instruction and where the source has it.
// build_options: -g -fdebug-compilation-dir=.
// clang: 19

kernel void pause(global int *out) {
    __asm__ volatile("nop");
    out[0] = 1;
}
