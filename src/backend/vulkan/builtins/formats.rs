//! Converts between float formats in integer arithmetic.
//!
//! Vulkan's conversions round as the device likes and may flush subnormals, and a driver may take a
//! conversion and its inverse for nothing at all.

use rspirv::spirv::FPRoundingMode;

use super::integers::Sign;
use super::{bits_of, width};
use crate::ir::{Binary, Builder, Cast, Predicate, Type, Value};

/// The landmarks of an IEEE 754 format, as bits.
#[derive(Clone, Copy)]
pub struct Format {
    pub fraction_bits: i64,
    /// All but the sign.
    pub magnitude: i64,
    pub least_normal: i64,
    pub infinity: i64,
    pub bias: i64,
}

impl Format {
    pub fn of(b: &Builder<'_, '_>, ty: Type) -> Self {
        let fraction_bits = match width(b, ty) {
            16 => 10,
            32 => 23,
            _ => 52,
        };
        let (magnitude, least_normal) = (i64::MAX.unbounded_shr((64 - width(b, ty)) as u32), 1 << fraction_bits);
        let infinity = magnitude & -least_normal;
        Self { fraction_bits, magnitude, least_normal, infinity, bias: infinity >> (fraction_bits + 1) }
    }
}

/// From the bits of a `half` to a `float`.
pub fn widen_half(b: &mut Builder<'_, '_>, bits: Value) -> Value {
    let shape = b.ty(bits);
    let (words, floats) = (b.types.like(shape, Type::I32), b.types.like(shape, Type::F32));
    let (from, to, bits) = (Format::of(b, Type::F16), Format::of(b, floats), b.zext_or_trunc(bits, words));
    let (sign, magnitude) = (b.and(bits, from.magnitude + 1), b.and(bits, from.magnitude));
    let aligned = b.shl(magnitude, to.fraction_bits - from.fraction_bits);
    let (normal, special) = (b.add(aligned, (to.bias - from.bias) << to.fraction_bits), b.or(aligned, to.infinity));
    let count = b.cast(Cast::UiToFp, magnitude, floats);
    let unit = b.float(floats, half::f16::MIN_POSITIVE_SUBNORMAL.into());
    let subnormal = b.binary(Binary::FMul, count, unit);
    let subnormal = b.bitcast(subnormal, words);
    let is_subnormal = b.compare(Predicate::Ult, magnitude, from.least_normal);
    let is_finite = b.compare(Predicate::Ult, magnitude, from.infinity);
    let finite = b.select(is_subnormal, subnormal, normal);
    let (magnitude, sign) = (b.select(is_finite, finite, special), b.shl(sign, 16));
    let bits = b.or(magnitude, sign);
    b.bitcast(bits, floats)
}

/// From a float to the bits of one in the format of `target`, with one rounding.
pub fn narrow(b: &mut Builder<'_, '_>, value: Value, target: Type, mode: FPRoundingMode) -> Value {
    let (ty, bits, narrow_width) = (b.ty(value), bits_of(b, value), width(b, target));
    if width(b, ty) == narrow_width {
        return bits;
    }
    let (from, to, ints) = (Format::of(b, ty), Format::of(b, target), b.ty(bits));
    let (magnitude, is_negative) = (b.and(bits, from.magnitude), b.compare(Predicate::Slt, bits, 0));
    let aligned = align(b, from, to, magnitude);
    let finite = round(b, to, aligned, is_negative, mode);
    let is_nan = b.compare(Predicate::Ugt, magnitude, from.infinity);
    let (is_finite, infinity) = (b.compare(Predicate::Ult, magnitude, from.infinity), b.int(ints, to.infinity));
    let special = b.select(is_nan, to.infinity + to.least_normal / 2, infinity);
    let unsigned = b.select(is_finite, finite, special);
    let negated = b.or(unsigned, to.magnitude + 1);
    let (bits, int) = (b.select(is_negative, negated, unsigned), b.types.int(narrow_width as u32));
    let narrow = b.types.like(ty, int);
    b.zext_or_trunc(bits, narrow)
}

/// The narrow magnitude followed by more of its fraction, and how many more bits those are.
fn align(b: &mut Builder<'_, '_>, from: Format, to: Format, magnitude: Value) -> (Value, Value) {
    let (ty, rebias) = (b.ty(magnitude), from.bias - to.bias);
    let exponent = b.lshr(magnitude, from.fraction_bits);
    let (is_normal, is_zero) = (b.compare(Predicate::Ugt, exponent, rebias), b.compare(Predicate::Eq, magnitude, 0));
    let (normal, fraction) = (b.sub(magnitude, rebias << from.fraction_bits), b.and(magnitude, from.least_normal - 1));
    let significand = b.or(fraction, from.least_normal);
    let subnormal = b.select(is_zero, 0, significand);
    // So far below the normal range, a number is less than half of the least subnormal.
    let (depth, deepest) = (b.sub(rebias + 1, exponent), b.int(ty, to.fraction_bits + 2));
    let depth = Sign::Unsigned.min(b, depth, deepest);
    let depth = b.select(is_normal, 0, depth);
    (b.select(is_normal, normal, subnormal), b.add(depth, from.fraction_bits - to.fraction_bits))
}

/// Drops the low bits of an aligned magnitude. A carry runs on into the exponent, as it should.
fn round(
    b: &mut Builder<'_, '_>,
    to: Format,
    (exact, dropped): (Value, Value),
    is_negative: Value,
    mode: FPRoundingMode,
) -> Value {
    let (ty, unit) = (b.ty(exact), b.shl(1, dropped));
    let (almost_unit, zero, largest) = (b.sub(unit, 1), b.zero(ty), b.int(ty, to.infinity - 1));
    let (increment, limit) = match mode {
        FPRoundingMode::RTE => {
            let (almost_half, kept) = (b.lshr(almost_unit, 1), b.lshr(exact, dropped));
            let odd = b.and(kept, 1);
            (b.add(almost_half, odd), b.int(ty, to.infinity))
        }
        FPRoundingMode::RTZ => (zero, largest),
        FPRoundingMode::RTP => (b.select(is_negative, zero, almost_unit), b.select(is_negative, largest, to.infinity)),
        FPRoundingMode::RTN => (b.select(is_negative, almost_unit, zero), b.select(is_negative, to.infinity, largest)),
    };
    let raised = b.add(exact, increment);
    let rounded = b.lshr(raised, dropped);
    Sign::Unsigned.min(b, rounded, limit)
}
