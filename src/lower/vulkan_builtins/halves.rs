//! Converts to and from the bits of a `half` in integer arithmetic.
//!
//! `PackHalf2x16` rounds as the device likes, and both it and its inverse may flush subnormals.

use rspirv::spirv::FPRoundingMode;

use super::floats::Format;
use super::integers::Sign;
use super::{bits_of, width};
use crate::ir::{Binary, Builder, Cast, Predicate, Type, Value};

const FRACTION_BITS: i64 = 10;
const BIAS: i64 = 15;
const SIGN: i64 = 0x8000;
const INFINITY: i64 = 0x7C00;
const NAN: i64 = 0x7E00;

/// From `i16` to `float`.
pub fn to_float(b: &mut Builder<'_, '_>, half: Value) -> Value {
    let shape = b.ty(half);
    let (words, floats) = (b.types.like(shape, Type::I32), b.types.like(shape, Type::F32));
    let (format, half) = (Format::of(b, floats), b.zext_or_trunc(half, words));
    let (sign, magnitude) = (b.and(half, SIGN), b.and(half, SIGN - 1));
    let aligned = b.shl(magnitude, format.fraction_bits - FRACTION_BITS);
    let (normal, special) =
        (b.add(aligned, (format.bias - BIAS) << format.fraction_bits), b.or(aligned, format.infinity));
    let (count, unit) = (b.cast(Cast::UiToFp, magnitude, floats), b.float(floats, 0.5f64.powi(24)));
    let subnormal = b.binary(Binary::FMul, count, unit);
    let subnormal = b.bitcast(subnormal, words);
    let is_subnormal = b.compare(Predicate::Ult, magnitude, 1 << FRACTION_BITS);
    let is_finite = b.compare(Predicate::Ult, magnitude, INFINITY);
    let finite = b.select(is_subnormal, subnormal, normal);
    let (magnitude, sign) = (b.select(is_finite, finite, special), b.shl(sign, 16));
    let bits = b.or(magnitude, sign);
    b.bitcast(bits, floats)
}

/// From `float` or `double` to `i16`, with one rounding.
pub fn from_float(b: &mut Builder<'_, '_>, value: Value, mode: FPRoundingMode) -> Value {
    let (ty, bits) = (b.ty(value), bits_of(b, value));
    let (format, halves) = (Format::of(b, ty), b.types.like(ty, Type::I16));
    if width(b, ty) == 16 {
        return bits;
    }
    let (magnitude, is_negative) = (b.and(bits, format.magnitude), b.compare(Predicate::Slt, bits, 0));
    let finite = round(b, format, magnitude, is_negative, mode);
    let is_nan = b.compare(Predicate::Ugt, magnitude, format.infinity);
    let is_finite = b.compare(Predicate::Ult, magnitude, format.infinity);
    let ints = b.ty(bits);
    let infinity = b.int(ints, INFINITY);
    let special = b.select(is_nan, NAN, infinity);
    let unsigned = b.select(is_finite, finite, special);
    let negated = b.or(unsigned, SIGN);
    let half = b.select(is_negative, negated, unsigned);
    b.zext_or_trunc(half, halves)
}

/// The magnitude of the half that a finite magnitude rounds to.
fn round(b: &mut Builder<'_, '_>, format: Format, magnitude: Value, is_negative: Value, mode: FPRoundingMode) -> Value {
    let ty = b.ty(magnitude);
    let (exact, dropped) = align(b, format, magnitude);
    let unit = b.shl(1, dropped);
    let (almost_unit, zero, largest) = (b.sub(unit, 1), b.zero(ty), b.int(ty, INFINITY - 1));
    let (increment, limit) = match mode {
        FPRoundingMode::RTE => {
            let (almost_half, kept) = (b.lshr(almost_unit, 1), b.lshr(exact, dropped));
            let odd = b.and(kept, 1);
            (b.add(almost_half, odd), b.int(ty, INFINITY))
        }
        FPRoundingMode::RTZ => (zero, largest),
        FPRoundingMode::RTP => (b.select(is_negative, zero, almost_unit), b.select(is_negative, largest, INFINITY)),
        FPRoundingMode::RTN => (b.select(is_negative, almost_unit, zero), b.select(is_negative, INFINITY, largest)),
    };
    let raised = b.add(exact, increment);
    let rounded = b.lshr(raised, dropped);
    Sign::Unsigned.min(b, rounded, limit)
}

/// The half's bits followed by more of its fraction, and how many more those are.
fn align(b: &mut Builder<'_, '_>, format: Format, magnitude: Value) -> (Value, Value) {
    let (ty, rebias) = (b.ty(magnitude), format.bias - BIAS);
    let exponent = b.lshr(magnitude, format.fraction_bits);
    let (is_normal, is_zero) = (b.compare(Predicate::Ugt, exponent, rebias), b.compare(Predicate::Eq, magnitude, 0));
    let (normal, fraction) =
        (b.sub(magnitude, rebias << format.fraction_bits), b.and(magnitude, format.least_normal - 1));
    let significand = b.or(fraction, format.least_normal);
    let subnormal = b.select(is_zero, 0, significand);
    // So far below the normal range, a number is less than half of the least subnormal.
    let (depth, deepest) = (b.sub(rebias + 1, exponent), b.int(ty, FRACTION_BITS + 2));
    let depth = Sign::Unsigned.min(b, depth, deepest);
    let depth = b.select(is_normal, 0, depth);
    (b.select(is_normal, normal, subnormal), b.add(depth, format.fraction_bits - FRACTION_BITS))
}
