//! Float intrinsics that are more than one `OpenCL.std` instruction.

use rspirv::spirv::{self, FPRoundingMode, OpenclStd100Op as Cl};

use super::integer::{self, Sign, ints_like, width};
use super::{Site, standard};
use crate::dialect::llvm::poison;
use crate::ir::{Binary, Builder, Cast, Decoration, Flags, Op, Predicate, Spirv, Type, Value};

/// IEEE 754-2019's operations, for which -0 is less than +0.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extremum {
    /// NaN if either operand is.
    Minimum,
    Maximum,
    /// NaN only if both operands are.
    MinimumNumber,
    MaximumNumber,
}

/// A float's bits, and the landmarks of its format.
struct Encoding {
    bits: Value,
    /// The bits without the sign.
    magnitude: Value,
    fraction_bits: i64,
    /// The magnitude of the smallest normal number.
    normal: i64,
    infinity: i64,
}

impl Encoding {
    fn of(b: &mut Builder<'_, '_>, value: Value) -> Self {
        let total = width(b, b.ty(value));
        let fraction_bits = match total {
            16 => 10,
            32 => 23,
            _ => 52,
        };
        let ty = ints_like(b, b.ty(value), total);
        let all_but_sign = i64::MAX >> (64 - total);
        let bits = b.bitcast(value, ty);
        let magnitude = b.and(bits, all_but_sign);
        let normal = 1 << fraction_bits;
        Self { bits, magnitude, fraction_bits, normal, infinity: all_but_sign & -normal }
    }
}

pub fn extremum(b: &mut Builder<'_, '_>, kind: Extremum, mut left: Value, mut right: Value, flags: Flags) -> Value {
    let ty = b.ty(left);
    let has_nans = !flags.contains(Flags::NO_NANS);
    let is_least = matches!(kind, Extremum::Minimum | Extremum::MinimumNumber);
    if has_nans && matches!(kind, Extremum::MinimumNumber | Extremum::MaximumNumber) {
        let [left_is_nan, right_is_nan] = [left, right].map(|value| b.compare(Predicate::FUno, value, value));
        (left, right) = (b.select(left_is_nan, right, left), b.select(right_is_nan, left, right));
    }
    let left_wins = b.compare(if is_least { Predicate::FOlt } else { Predicate::FOgt }, left, right);
    let mut result = b.select(left_wins, left, right);
    if !flags.contains(Flags::NO_SIGNED_ZEROS) {
        // Equal numbers differ at most in the sign of zero, which their bits settle.
        let ints = ints_like(b, ty, width(b, ty));
        let [left_bits, right_bits] = [left, right].map(|value| b.bitcast(value, ints));
        let merged = b.binary(if is_least { Binary::Or } else { Binary::And }, left_bits, right_bits);
        let are_equal = b.compare(Predicate::FOeq, left, right);
        let merged = b.bitcast(merged, ty);
        result = b.select(are_equal, merged, result);
    }
    if has_nans {
        let is_nan = b.compare(Predicate::FUno, left, right);
        let nan = b.float(ty, f64::NAN);
        result = b.select(is_nan, nan, result);
    }
    result
}

pub(super) fn extremum_of_two(s: &mut Site, kind: Extremum) -> Option<Value> {
    Some(extremum(s.b, kind, s.args[0], s.args[1], s.flags))
}

pub(super) fn binary(s: &mut Site, op: Binary) -> Option<Value> {
    Some(s.b.push_flagged(s.ty, Op::Binary { op, left: s.args[0], right: s.args[1] }, s.flags))
}

/// The operation ahead of `llvm.arithmetic.fence` must not be rearranged with those behind it.
pub(super) fn fence(s: &mut Site) -> Option<Value> {
    let value = s.args[0];
    if !s.b[value].is_constant {
        s.b[value].flags -= Flags::CONTRACT | Flags::REASSOCIATE;
    }
    Some(value)
}

pub(super) fn canonicalize(s: &mut Site) -> Option<Value> {
    let one = s.b.float(s.ty, 1.0);
    Some(s.b.binary(Binary::FMul, s.args[0], one))
}

pub(super) fn compare(s: &mut Site) -> Option<Value> {
    use Predicate::*;
    let names = ["oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge", "ult", "ule", "une"];
    let predicates = [FOeq, FOgt, FOge, FOlt, FOle, FOne, FOrd, FUno, FUeq, FUgt, FUge, FUlt, FUle, FUne];
    let position = names.iter().position(|&name| name == s.mode).or_else(|| s.reject("an unknown predicate"))?;
    Some(s.b.compare(predicates[position], s.args[0], s.args[1]))
}

/// A cast that rounds as the call's `metadata` argument says.
pub(super) fn convert(s: &mut Site, cast: Cast) -> Option<Value> {
    let value = s.args[0];
    let from = width(s.b, s.b.ty(value));
    let to = width(s.b, s.ty);
    if cast == Cast::FpTrunc && from <= to || cast == Cast::FpExt && from >= to {
        return s.reject("a result of the wrong width");
    }
    let mode: &[u32] = match s.mode {
        "round.towardzero" => &[FPRoundingMode::RTZ as u32],
        "round.upward" => &[FPRoundingMode::RTP as u32],
        "round.downward" => &[FPRoundingMode::RTN as u32],
        "round.tonearestaway" => return s.refuse("a rounding mode that SPIR-V lacks"),
        _ => return Some(s.b.cast(cast, value, s.ty)),
    };
    let whole = ints_like(s.b, s.ty, from.next_power_of_two().max(8));
    let (opcode, value) = match cast {
        Cast::FpTrunc => (spirv::Op::FConvert, value),
        Cast::SiToFp | Cast::UiToFp if from > 64 => return s.refuse("a rounding mode on more than 64 bits"),
        Cast::SiToFp => (spirv::Op::ConvertSToF, s.b.sext_or_trunc(value, whole)),
        Cast::UiToFp => (spirv::Op::ConvertUToF, s.b.zext_or_trunc(value, whole)),
        _ => return Some(s.b.cast(cast, value, s.ty)),
    };
    let arena = s.b.arena;
    let decorations = arena.alloc([Decoration { kind: spirv::Decoration::FPRoundingMode, words: mode }]);
    let spirv = Spirv { opcode: opcode.into(), operands: arena.alloc([value.into()]), capabilities: &[], decorations };
    Some(s.b.push(s.ty, Op::Spirv(arena.alloc(spirv))))
}

pub(super) fn to_half_bits(s: &mut Site) -> Option<Value> {
    let half = s.b.cast(Cast::FpTrunc, s.args[0], Type::F16);
    let bits = s.b.bitcast(half, Type::I16);
    Some(s.b.zext_or_trunc(bits, s.ty))
}

pub(super) fn from_half_bits(s: &mut Site) -> Option<Value> {
    let bits = s.b.zext_or_trunc(s.args[0], Type::I16);
    let half = s.b.bitcast(bits, Type::F16);
    Some(s.b.cast(Cast::FpExt, half, s.ty))
}

/// `pown` or `ldexp`, whose second operand has an `i32` in each lane.
pub(super) fn with_integer(s: &mut Site, op: Cl) -> Option<Value> {
    let b = &mut *s.b;
    let mut exponent = s.args[1];
    let ty = b.ty(exponent);
    if width(b, ty) > 32 {
        let least = b.int(ty, i32::MIN.into());
        let greatest = b.int(ty, i32::MAX.into());
        exponent = integer::extremum(b, Predicate::Sgt, exponent, least);
        exponent = integer::extremum(b, Predicate::Slt, exponent, greatest);
    }
    let words = ints_like(b, ty, 32);
    exponent = b.sext_or_trunc(exponent, words);
    if b.types.lanes(ty).is_none() {
        exponent = b.splat(s.ty, exponent);
    }
    Some(standard(b, op, &[s.args[0], exponent], s.flags))
}

pub(super) fn both(s: &mut Site, first: Cl, second: Cl) -> Option<Value> {
    let results = [s.standard(first)?, s.standard(second)?];
    Some(s.b.composite(s.ty, &results))
}

pub(super) fn modf(s: &mut Site) -> Option<Value> {
    let value = s.args[0];
    let whole = s.standard(Cl::trunc)?;
    let b = &mut *s.b;
    // An infinity is whole, but less itself is NaN.
    let is_whole = b.compare(Predicate::FOeq, value, whole);
    let rest = b.binary(Binary::FSub, value, whole);
    let fraction = b.select(is_whole, 0, rest);
    let fraction = standard(b, Cl::copysign, &[fraction, value], s.flags);
    Some(b.composite(s.ty, &[fraction, whole]))
}

/// Works on the bits, so that subnormal numbers come out right on a device that flushes them.
pub(super) fn frexp(s: &mut Site) -> Option<Value> {
    let b = &mut *s.b;
    let value = s.args[0];
    let Encoding { bits, magnitude, fraction_bits, normal, infinity } = Encoding::of(b, value);
    let exponent_bits = i64::from(width(b, b.ty(value))) - fraction_bits - 1;
    let exponent_of_half = (1 << (exponent_bits - 1)) - 2;

    let leading_zeros = standard(b, Cl::clz, &[magnitude], Flags::empty());
    let is_subnormal = b.compare(Predicate::Ult, magnitude, normal);
    let shift = b.sub(leading_zeros, exponent_bits);
    let shift = b.select(is_subnormal, shift, 0);
    let normalized = b.shl(magnitude, shift);
    let biased = b.lshr(normalized, fraction_bits);
    let bias = b.add(shift, exponent_of_half);
    let exponent = b.sub(biased, bias);
    let sign = b.xor(bits, magnitude);
    let fraction = b.and(normalized, normal - 1);
    let fraction = b.or(fraction, exponent_of_half << fraction_bits);
    let fraction = b.or(fraction, sign);

    let less_one = b.sub(magnitude, 1);
    let is_ordinary = b.compare(Predicate::Ult, less_one, infinity - 1);
    let fraction = b.select(is_ordinary, fraction, bits);
    let exponent = b.select(is_ordinary, exponent, 0);
    let results = [b.bitcast(fraction, b.ty(value)), b.sext_or_trunc(exponent, b.types.member(s.ty, 1)?.1)];
    Some(b.composite(s.ty, &results))
}

pub(super) fn round_to_integer(s: &mut Site, rounding: Cl) -> Option<Value> {
    let rounded = s.standard(rounding)?;
    Some(s.b.cast(Cast::FpToSi, rounded, s.ty))
}

pub(super) fn saturate_to_integer(s: &mut Site, sign: Sign) -> Option<Value> {
    let b = &mut *s.b;
    let value = s.args[0];
    // A power of two is exact in every format, or else infinite, and then every finite number fits.
    let end = 2f64.powi(width(b, s.ty) as i32 - sign.pick(1, 0));
    let [low, high] = [sign.pick(-end, 0.0), end].map(|bound| b.module.float(b.module.ty(value), bound));
    let (least, greatest) = sign.bounds(b, s.ty);
    let conversion = sign.pick(Cast::FpToSi, Cast::FpToUi);
    let clamped = poison::clamp_for(b, value, conversion, s.ty);
    let mut result = b.cast(conversion, clamped, s.ty);
    let zero = b.zero(s.ty);
    for (predicate, bound, outcome) in
        [(Predicate::FOle, low, least), (Predicate::FOge, high, greatest), (Predicate::FUno, value, zero)]
    {
        let applies = b.compare(predicate, value, bound);
        result = b.select(applies, outcome, result);
    }
    Some(result)
}

/// `llvm.is.fpclass`. Each class is a range of magnitudes with one sign or either.
pub(super) fn is_of_class(s: &mut Site) -> Option<Value> {
    let wanted = s.immediate(1)?;
    let b = &mut *s.b;
    let Encoding { bits, magnitude, normal, infinity, .. } = Encoding::of(b, s.args[0]);
    let quiet = normal / 2;
    // The mask's bits for the negative and the positive half, the first magnitude and their number.
    let classes = [
        (0, 0, infinity + 1, quiet - 1),
        (1, 1, infinity + quiet, quiet),
        (2, 9, infinity, 1),
        (3, 8, normal, infinity - normal),
        (4, 7, 1, normal - 1),
        (5, 6, 0, 1),
    ];
    let sign = i64::MIN >> (64 - width(b, b.ty(bits)));
    let tests = classes.into_iter().filter_map(|(negative, positive, first, count)| {
        let distance = match (wanted >> negative & 1, wanted >> positive & 1) {
            (0, 0) => return None,
            (0, _) => b.sub(bits, first),
            (_, 0) => b.sub(bits, first | sign),
            _ => b.sub(magnitude, first),
        };
        Some(b.compare(Predicate::Ult, distance, count))
    });
    let tests: Vec<Value> = tests.collect();
    Some(tests.into_iter().reduce(|any, test| b.or(any, test)).unwrap_or_else(|| b.zero(s.ty)))
}
