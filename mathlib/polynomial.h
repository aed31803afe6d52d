// polynomial(x, a, b, c, ...) is a + b x + c x^2 + ..., by Horner's rule.
//
// `fit.py` derives all the coefficients that the routines pass to it.

#define POLYNOMIAL INLINE __attribute__((overloadable)) float polynomial

POLYNOMIAL(float x, float a, float b) {
    return mad(b, x, a);
}

POLYNOMIAL(float x, float a, float b, float c) {
    return mad(polynomial(x, b, c), x, a);
}

POLYNOMIAL(float x, float a, float b, float c, float d) {
    return mad(polynomial(x, b, c, d), x, a);
}

POLYNOMIAL(float x, float a, float b, float c, float d, float e) {
    return mad(polynomial(x, b, c, d, e), x, a);
}

POLYNOMIAL(float x, float a, float b, float c, float d, float e, float f) {
    return mad(polynomial(x, b, c, d, e, f), x, a);
}

POLYNOMIAL(float x, float a, float b, float c, float d, float e, float f, float g) {
    return mad(polynomial(x, b, c, d, e, f, g), x, a);
}

POLYNOMIAL(float x, float a, float b, float c, float d, float e, float f, float g, float h) {
    return mad(polynomial(x, b, c, d, e, f, g, h), x, a);
}

POLYNOMIAL(float x, float a, float b, float c, float d, float e, float f, float g, float h, float i) {
    return mad(polynomial(x, b, c, d, e, f, g, h, i), x, a);
}

POLYNOMIAL(float x, float a, float b, float c, float d, float e, float f, float g, float h, float i, float j) {
    return mad(polynomial(x, b, c, d, e, f, g, h, i, j), x, a);
}
