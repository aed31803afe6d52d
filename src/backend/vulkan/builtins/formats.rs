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
        let magnitude = i64::MAX.unbounded_shr((64 - width(b, ty)) as u32);
        let least_normal = 1 << fraction_bits;
        let infinity = magnitude & -least_normal;
        Self { fraction_bits, magnitude, least_normal, infinity, bias: infinity >> (fraction_bits + 1) }
    }
}

/// As [`widen_half`], on a device that has been asked to keep subnormal halves.
pub fn unpack_halves(b: &mut Builder<'_, '_>, bits: Value) -> Value {
    let (shape, pair) = (b.ty(bits), b.types.vector(Type::F32, 2));
    let lanes = Vec::from_iter(b.lanes_of(bits).into_iter().map(|lane| {
        let word = b.zext_or_trunc(lane, Type::I32);
        let both = b.spirv(pair, rspirv::spirv::GlslStd450Op::UnpackHalf2x16, &[word]);
        b.extract(both, 0)
    }));
    let floats = b.types.like(shape, Type::F32);
    super::gather(b, floats, &lanes)
}

/// From the bits of a `half` to a `float`.
pub fn widen_half(b: &mut Builder<'_, '_>, bits: Value) -> Value {
    let shape = b.ty(bits);
    let words = b.types.like(shape, Type::I32);
    let floats = b.types.like(shape, Type::F32);
    let from = Format::of(b, Type::F16);
    let to = Format::of(b, floats);
    let bits = b.zext_or_trunc(bits, words);
    let sign = b.and(bits, from.magnitude + 1);
    let magnitude = b.and(bits, from.magnitude);
    let aligned = b.shl(magnitude, to.fraction_bits - from.fraction_bits);
    let normal = b.add(aligned, (to.bias - from.bias) << to.fraction_bits);
    let special = b.or(aligned, to.infinity);
    let count = b.cast(Cast::UiToFp, magnitude, floats);
    let unit = b.float(floats, half::f16::MIN_POSITIVE_SUBNORMAL.into());
    let subnormal = b.binary(Binary::FMul, count, unit);
    let subnormal = b.bitcast(subnormal, words);
    let is_subnormal = b.compare(Predicate::Ult, magnitude, from.least_normal);
    let is_finite = b.compare(Predicate::Ult, magnitude, from.infinity);
    let finite = b.select(is_subnormal, subnormal, normal);
    let magnitude = b.select(is_finite, finite, special);
    let sign = b.shl(sign, 16);
    let bits = b.or(magnitude, sign);
    b.bitcast(bits, floats)
}

/// From a float to the bits of one in the format of `target`, with one rounding.
pub fn narrow(b: &mut Builder<'_, '_>, value: Value, target: Type, mode: FPRoundingMode) -> Value {
    let ty = b.ty(value);
    let bits = bits_of(b, value);
    let narrow_width = width(b, target);
    if width(b, ty) == narrow_width {
        return bits;
    }
    let from = Format::of(b, ty);
    let to = Format::of(b, target);
    let ints = b.ty(bits);
    let magnitude = b.and(bits, from.magnitude);
    let is_negative = b.compare(Predicate::Slt, bits, 0);
    let aligned = align(b, from, to, magnitude);
    let finite = round(b, to, aligned, is_negative, mode);
    let is_nan = b.compare(Predicate::Ugt, magnitude, from.infinity);
    let is_finite = b.compare(Predicate::Ult, magnitude, from.infinity);
    let infinity = b.int(ints, to.infinity);
    let special = b.select(is_nan, to.infinity + to.least_normal / 2, infinity);
    let unsigned = b.select(is_finite, finite, special);
    let negated = b.or(unsigned, to.magnitude + 1);
    let bits = b.select(is_negative, negated, unsigned);
    let int = b.types.int(narrow_width as u32);
    let narrow = b.types.like(ty, int);
    b.zext_or_trunc(bits, narrow)
}

/// The narrow magnitude followed by more of its fraction, and how many more bits those are.
fn align(b: &mut Builder<'_, '_>, from: Format, to: Format, magnitude: Value) -> (Value, Value) {
    let ty = b.ty(magnitude);
    let rebias = from.bias - to.bias;
    let exponent = b.lshr(magnitude, from.fraction_bits);
    let is_normal = b.compare(Predicate::Ugt, exponent, rebias);
    let is_zero = b.compare(Predicate::Eq, magnitude, 0);
    let normal = b.sub(magnitude, rebias << from.fraction_bits);
    let fraction = b.and(magnitude, from.least_normal - 1);
    let significand = b.or(fraction, from.least_normal);
    let subnormal = b.select(is_zero, 0, significand);
    // So far below the normal range, a number is less than half of the least subnormal.
    let depth = b.sub(rebias + 1, exponent);
    let deepest = b.int(ty, to.fraction_bits + 2);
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
    let ty = b.ty(exact);
    let unit = b.shl(1, dropped);
    let almost_unit = b.sub(unit, 1);
    let zero = b.zero(ty);
    let largest = b.int(ty, to.infinity - 1);
    let (increment, limit) = match mode {
        FPRoundingMode::RTE => {
            let almost_half = b.lshr(almost_unit, 1);
            let kept = b.lshr(exact, dropped);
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
