// Tens of thousands of instructions in the manner of a password cracker: unrolled integer rounds, a
// private context that is read as words and as bytes, table look-ups and calls.

typedef struct { uint state[8]; union { uint words[16]; uchar bytes[64]; } block; uint length; } Context;

#define ROUND(i) { \
    uint *s = context->state, word = context->block.words[(i) % 16]; \
    uint mixed = rotate(s[((i) + 4) % 8], 7u + (i) % 13) ^ (s[((i) + 5) % 8] & ~s[((i) + 6) % 8]); \
    s[((i) + 3) % 8] += mixed + word + table[(mixed >> 24) & 255]; \
    s[((i) + 7) % 8] = (s[(i) % 8] ^ s[((i) + 1) % 8] >> 3) + mixed * (2 * (i) + salt); \
    context->block.words[((i) + 9) % 16] ^= rotate(word, 17u) + s[((i) + 2) % 8]; \
}
#define FOUR(i) ROUND(i) ROUND(i + 1) ROUND(i + 2) ROUND(i + 3)
#define SIXTEEN(i) FOUR(i) FOUR(i + 4) FOUR(i + 8) FOUR(i + 12)

#define HASH(name, first) \
    __attribute__((noinline)) void mix_##name(Context *context, constant uint *table, uint salt) { \
        SIXTEEN(first) SIXTEEN(first + 16) SIXTEEN(first + 32) SIXTEEN(first + 48) \
    } \
    kernel void name(global uint *out, global const uchar *text, constant uint *table, uint length) { \
        size_t id = get_global_id(0); \
        Context context = { { first, 2, 3, 5, 7, 11, 13, 17 } }; \
        for (uint at = 0; at < length; at++) { \
            context.block.bytes[context.length++ % 64] = text[id * length + at]; \
            if (context.length % 64 == 0) mix_##name(&context, table, at); \
        } \
        mix_##name(&context, table, length); \
        for (int word = 0; word < 8; word++) out[8 * id + word] = context.state[word]; \
    }
#define HASHES(name, first) HASH(name##0, first) HASH(name##1, first + 1) HASH(name##2, first + 2) HASH(name##3, first + 3)

HASHES(a, 0) HASHES(b, 4) HASHES(c, 8) HASHES(d, 12) HASHES(e, 16) HASHES(f, 20) HASHES(g, 24) HASHES(h, 28)
