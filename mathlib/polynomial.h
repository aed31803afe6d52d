// polynomial(x, a, b, c, ...) is a + b x + c x^2 + ..., by Horner's rule.
//
// `fit.py` derives all the coefficients that the routines pass to it.

#define polynomial(x, ...)                                                                                             \
    ({                                                                                                                 \
        real terms[] = {__VA_ARGS__}, at = (x);                                                                        \
        int count = sizeof terms / sizeof(real);                                                                       \
        real total = terms[count - 1];                                                                                 \
        _Pragma("unroll") for (int n = count - 2; n >= 0; n--) total = mad(total, at, terms[n]);                       \
        total;                                                                                                         \
    })
