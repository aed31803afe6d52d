/*!
[test]
kernel_name: k
global_size: 1
arg_in: 0 buffer int[8] repeat 0
arg_in: 1 buffer int[16] 61477 10428 73634 51095 42811 32429 36302 54430 86813 33451 77991 36786 9836 97141 82348 81810
arg_in: 2 buffer int[16] 8885 765 5316 2544 2443 5019 266 8190 8785 2054 7997 6614 7905 1870 8509 7822
arg_out: 0 buffer int[8] 823726457 101239855 629674087 329541672 351707462 390800008 215341739 747321132
arg_out: 1 buffer int[16] 61477 -1140850500 -1577058264 -1761607393 989855943 -1392508761 -838860674 141 86813 33451 77991 36786 9836 97141 -1414812756 109483
!*/
// also-build: -O0
// Lengths that are unrolled, looped and unknown, at offsets that are not aligned.
kernel void k(global int *out, global int *a, global int *b) {
    uint local_words[48];
    global char *bytes = (global char *)a;
    for (int i = 0; i < 48; i++) local_words[i] = b[i % 16] + i;
    __builtin_memmove((char *)local_words + 4, local_words, 150);
    __builtin_memmove(local_words, (char *)local_words + 3, 141);
    __builtin_memset((char *)local_words + 9, b[1], (b[2] & 15) + 1);
    __builtin_memmove(bytes + 5, bytes + 2, (b[3] & 31) + 9);
    __builtin_memset(bytes + 57, 0xAB, 5);
    for (int i = 0; i < 48; i++) out[i % 8] = out[i % 8] * 3u + local_words[i];
}
