//! The float functions whose results are exact.

use rspirv::spirv::{GlslStd450Op as Glsl, Op as Core, OpenclStd100Op as Std};

use super::formats::Format;
use super::{bits_of, glsl};
use crate::ir::{Binary, Builder, Predicate, Type, Value};

pub fn lower(b: &mut Builder<'_, '_>, op: Std, args: &[Value]) -> Option<Value> {
    let op = match op {
        Std::fabs => Glsl::FAbs,
        Std::floor => Glsl::Floor,
        Std::ceil => Glsl::Ceil,
        Std::trunc => return Some(toward_zero(b, args[0])),
        Std::rint => return Some(to_nearest_even(b, args[0])),
        Std::fmin => Glsl::NMin,
        Std::fmax => Glsl::NMax,
        Std::fmin_common => Glsl::FMin,
        Std::fmax_common => Glsl::FMax,
        Std::fclamp => {
            let raised = glsl(b, Glsl::NMax, &args[..2]);
            return Some(glsl(b, Glsl::NMin, &[raised, args[2]]));
        }
        Std::copysign => return Some(copy_sign(b, args[0], args[1])),
        _ => return None,
    };
    Some(glsl(b, op, args))
}

/// Without AVX-512, lavapipe 26.2 computes `Trunc` of a `double` as if it had a `float`'s 24 bits.
fn toward_zero(b: &mut Builder<'_, '_>, value: Value) -> Value {
    let ty = b.ty(value);
    if b.types.scalar(ty) != Type::F64 {
        return glsl(b, Glsl::Trunc, &[value]);
    }
    let below = glsl(b, Glsl::Floor, &[value]);
    let above = glsl(b, Glsl::Ceil, &[value]);
    let zero = b.zero(ty);
    let is_negative = b.compare(Predicate::FOlt, value, zero);
    b.select(is_negative, above, below)
}

/// lavapipe's `RoundEven` has the same fault.
pub fn to_nearest_even(b: &mut Builder<'_, '_>, value: Value) -> Value {
    let ty = b.ty(value);
    if b.types.scalar(ty) != Type::F64 {
        return glsl(b, Glsl::RoundEven, &[value]);
    }
    let below = glsl(b, Glsl::Floor, &[value]);
    let above = glsl(b, Glsl::Ceil, &[value]);
    let half = b.float(ty, 0.5);
    let fraction = b.binary(Binary::FSub, value, below);
    let halved = b.binary(Binary::FMul, below, half);
    let halved_whole = glsl(b, Glsl::Floor, &[halved]);
    let below_is_odd = b.compare(Predicate::FOlt, halved_whole, halved);
    let past = b.compare(Predicate::FOgt, fraction, half);
    let reaches = b.compare(Predicate::FOge, fraction, half);
    let goes_up = b.select(below_is_odd, reaches, past);
    b.select(goes_up, above, below)
}

fn copy_sign(b: &mut Builder<'_, '_>, value: Value, sign: Value) -> Value {
    let ty = b.ty(value);
    let mask = Format::of(b, ty).magnitude;
    let value = bits_of(b, value);
    let sign = bits_of(b, sign);
    let magnitude = b.and(value, mask);
    let sign = b.and(sign, !mask);
    let bits = b.or(magnitude, sign);
    b.bitcast(bits, ty)
}

/// Looks at the bits, because a device may assume that no float is infinite and flush subnormals.
pub fn classify(b: &mut Builder<'_, '_>, op: Core, value: Value) -> Value {
    let format = Format::of(b, b.ty(value));
    let bits = bits_of(b, value);
    if op == Core::SignBitSet {
        return b.compare(Predicate::Slt, bits, 0);
    }
    let least = if op == Core::IsNormal { format.least_normal } else { 0 };
    let magnitude = b.and(bits, format.magnitude);
    let above_least = b.sub(magnitude, least);
    b.compare(Predicate::Ult, above_least, format.infinity - least)
}
