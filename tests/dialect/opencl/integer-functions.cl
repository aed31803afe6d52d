/*!
[test]
kernel_name: narrow
global_size: 12 12 1
arg_in: 0 buffer uint[144] repeat 99
arg_out: 0 buffer uint[144] repeat 0

[test]
kernel_name: wide
global_size: 12 12 1
arg_in: 0 buffer uint[144] repeat 99
arg_out: 0 buffer uint[144] repeat 0
!*/
// Each function is compared with its definition in a wider type, on every pair of edge values.
// A work-item writes one bit for each function that differs.
// also(vulkan): --without int8 --without int16

#define BITS(T) (8 * (int)sizeof(T))
#define SATURATE(v) ((v) < least ? least : (v) > most ? most : (v))
#define CHECK(T, bit, found, expected) faults |= (uint)((T)(found) != (T)(expected)) << (bit)

long edge(uint which, int bits) {
    ulong top = 1UL << (bits - 1);
    return which < 5 ? (long)which - 2 : which < 9 ? top + which - 7 : 0x5BD1E9955BD1E995UL >> (which * 5 + 1 - bits / 2) % 23;
}

#define COMPARE(T, U, W, LEAST, MOST)                                                   \
    {                                                                                   \
        T x = edge(i, BITS(T)), y = edge(j, BITS(T)), z = edge((i + 5 * j) % 12, BITS(T)); \
        W a = x, b = y, c = z, least = LEAST, most = MOST;                              \
        CHECK(T, 0, abs(x), a < 0 ? -a : a);                                            \
        CHECK(T, 1, abs_diff(x, y), a < b ? b - a : a - b);                             \
        CHECK(T, 2, add_sat(x, y), SATURATE(a + b));                                    \
        CHECK(T, 3, sub_sat(x, y), least == 0 && a < b ? 0 : SATURATE(a - b));          \
        CHECK(T, 4, hadd(x, y), (a + b) >> 1);                                          \
        CHECK(T, 5, rhadd(x, y), (a + b + 1) >> 1);                                     \
        CHECK(T, 6, mul_hi(x, y), a * b >> BITS(T));                                    \
        CHECK(T, 7, mad_hi(x, y, z), (a * b >> BITS(T)) + c);                           \
        CHECK(T, 8, mad_sat(x, y, z), SATURATE(a * b + c));                             \
        CHECK(T, 9, min(x, y), a < b ? a : b);                                          \
        CHECK(T, 10, max(x, y), a < b ? b : a);                                         \
        CHECK(T, 11, clamp(z, min(x, y), max(x, y)), (a < c) != (b < c) ? c : (a < c) == (a < b) ? b : a); \
        int ones = 0, leading = BITS(T), trailing = BITS(T);                            \
        U rotated = 0;                                                                  \
        for (int bit = 0; bit < BITS(T); bit++)                                         \
            if ((U)x >> bit & 1) {                                                      \
                trailing = ones++ ? trailing : bit;                                     \
                leading = BITS(T) - 1 - bit;                                            \
                rotated |= (U)1 << (bit + (U)y) % BITS(T);                              \
            }                                                                           \
        CHECK(T, 12, popcount(x), ones);                                                \
        CHECK(T, 13, clz(x), leading);                                                  \
        CHECK(T, 14, ctz(x), trailing);                                                 \
        CHECK(T, 15, rotate(x, y), rotated);                                            \
        CHECK(T, 16, mad_sat((T##8)x, (T##8)y, (T##8)z).s6, SATURATE(a * b + c));       \
    }

// build_options: -cl-std=CL2.0 -cl-uniform-work-group-size
kernel void narrow(global uint *out) {
    uint i = get_global_id(0), j = get_global_id(1), faults = 0;
    COMPARE(char, uchar, int, CHAR_MIN, CHAR_MAX)
    COMPARE(uchar, uchar, uint, 0, UCHAR_MAX)
    COMPARE(short, ushort, int, SHRT_MIN, SHRT_MAX)
    COMPARE(ushort, ushort, uint, 0, USHRT_MAX)
    COMPARE(int, uint, long, INT_MIN, INT_MAX)
    COMPARE(uint, uint, ulong, 0, UINT_MAX)
    CHECK(long, 17, upsample((int)i - 6, j - 6), ((long)i - 6) * 0x100000000 + (j - 6));
    CHECK(int, 18, mad24((int)i - 6, (int)j * 1000, 7), ((int)i - 6) * (int)j * 1000 + 7);
    out[i * 12 + j] = faults;
}

kernel void wide(global uint *out) {
    uint i = get_global_id(0), j = get_global_id(1), faults = 0;
    COMPARE(long, ulong, _BitInt(128), LONG_MIN, LONG_MAX)
    COMPARE(ulong, ulong, unsigned _BitInt(128), 0, ULONG_MAX)
    out[i * 12 + j] = faults;
}
