// Powers, as e^(y ln x). That magnifies the error of the exponent hundreds of times, so it is a pair.

// |x|^y, where neither is NaN. Anything to the power 0 is 1, and so is 1 to any power.
real absolute_power(real x, pair y) {
    // Past this bound the result is 0, 1 or infinite already, and within it the product is finite.
    const real bound = BY_FORMAT(0x1p40f, 0x1p70);
    pair bounded = make_pair(clamp(y.hi, -bound, bound), y.lo);
    real power = exp_of_pair(product(log_as_pair(x), bounded), 0);
    real edge = is_zero(y.hi) ? 1 : is_zero(x) == has_sign(y.hi) ? INFINITY : 0;
    return is_regular(x) ? power : edge;
}

INLINE bool is_odd(real y) {
    return is_finite(y) && fabs(y - 2 * trunc(0.5f * y)) == 1;
}

real pow(real x, real y) {
    real power = absolute_power(x, widen(y));
    bool is_complex = has_sign(x) && is_regular(x) && is_finite(y) && trunc(y) != y;
    bool is_undefined = is_nan(x) || is_nan(y) || is_complex;
    return is_zero(y) || bits_of(x) == bits_of(1) ? 1 : is_undefined ? NAN : is_odd(y) ? times_sign(power, x) : power;
}

real powr(real x, real y) {
    real power = absolute_power(x, widen(y));
    bool is_indeterminate = is_zero(y) ? !is_regular(x) : is_infinite(y) && bits_of(x) == bits_of(1);
    return is_nan(x) || is_nan(y) || bits_of(x) > SIGN_BIT || is_indeterminate ? NAN : power;
}

real pown(real x, int n) {
    real power = absolute_power(x, ordered_sum(n & ~255, n & 255));
    return n == 0 ? 1 : is_nan(x) ? x : n & 1 ? times_sign(power, x) : power;
}

real rootn(real x, int n) {
    // Rounding an n of more than 24 bits does no harm, as the root is then all but 1.
    real root = absolute_power(x, quotient(1, widen(n)));
    bool is_complex = bits_of(x) > SIGN_BIT && !(n & 1);
    return n == 0 || is_nan(x) || is_complex ? NAN : n & 1 ? times_sign(root, x) : root;
}
