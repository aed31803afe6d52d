//! Conversions that saturate or name their rounding, neither of which Vulkan's instructions do.

use rspirv::spirv::{Decoration, FPRoundingMode, GlslStd450Op as Glsl};

use super::{Site, bits_of, floats, formats, glsl, width};
use crate::ir::conversion::{Conversion, int_range};
use crate::ir::{Builder, Cast, Predicate, Type, Value};

pub fn lower(b: &mut Builder<'_, '_>, mut conversion: Conversion, site: &Site<'_>) -> Value {
    for decoration in site.spirv.decorations {
        match (decoration.kind, decoration.words) {
            (Decoration::SaturatedConversion, _) => conversion.saturate = true,
            (Decoration::FPRoundingMode, &[mode]) => conversion.rounding = FPRoundingMode::from_u32(mode),
            _ => {}
        }
    }
    let value = site.args[0];
    let to = site.ty;
    let directed = conversion.rounding.filter(|&mode| mode != FPRoundingMode::RTE);
    match (b.types.float(b.ty(value)).is_some(), b.types.float(to).is_some(), directed) {
        (true, false, _) => to_int(b, conversion, value, to),
        (false, true, Some(mode)) => from_int(b, value, conversion.from_signed, to, mode),
        (true, true, Some(mode)) if width(b, to) < width(b, b.ty(value)) => {
            let bits = formats::narrow(b, value, to, mode);
            b.bitcast(bits, to)
        }
        _ => Conversion { rounding: None, ..conversion }.apply(b, value, to),
    }
}

fn to_int(b: &mut Builder<'_, '_>, conversion: Conversion, value: Value, to: Type) -> Value {
    let whole = match conversion.rounding {
        Some(FPRoundingMode::RTE) => floats::to_nearest_even(b, value),
        Some(FPRoundingMode::RTP) => glsl(b, Glsl::Ceil, &[value]),
        Some(FPRoundingMode::RTN) => glsl(b, Glsl::Floor, &[value]),
        Some(FPRoundingMode::RTZ) | None => value,
    };
    if conversion.saturate {
        saturate(b, whole, to, conversion.to_signed).0
    } else {
        b.cast(if conversion.to_signed { Cast::FpToSi } else { Cast::FpToUi }, whole, to)
    }
}

/// The nearest integer toward zero, or 0 for NaN; and whether `value` is above every integer.
fn saturate(b: &mut Builder<'_, '_>, value: Value, to: Type, signed: bool) -> (Value, Value) {
    let from = b.ty(value);
    let (least, most) = int_range(width(b, to) as u32, signed);
    // Both bounds are exact in any format, or else infinite.
    let low = b.float(from, least as f64);
    let high = b.float(from, (most + 1) as f64);
    let zero = b.zero(from);
    let is_low = b.compare(Predicate::FOle, value, low);
    let is_high = b.compare(Predicate::FOge, value, high);
    let is_nan = b.compare(Predicate::FUno, value, value);
    let is_beyond = b.or(is_low, is_high);
    let is_special = b.or(is_beyond, is_nan);
    let safe = b.select(is_special, zero, value);
    let int = b.cast(if signed { Cast::FpToSi } else { Cast::FpToUi }, safe, to);
    let int = if signed { b.select(is_low, least as i64, int) } else { int };
    (b.select(is_high, most as i64, int), is_high)
}

fn from_int(b: &mut Builder<'_, '_>, value: Value, signed: bool, to: Type, mode: FPRoundingMode) -> Value {
    let near = b.cast(if signed { Cast::SiToFp } else { Cast::UiToFp }, value, to);
    let (back, is_high) = saturate(b, near, b.ty(value), signed);
    let less = if signed { Predicate::Slt } else { Predicate::Ult };
    let mut is_below = b.compare(less, back, value);
    let is_above = b.compare(less, value, back);
    if signed && width(b, to) == 16 {
        let lowest = b.float(to, f64::NEG_INFINITY);
        let overflows = b.compare(Predicate::FOeq, near, lowest);
        is_below = b.or(is_below, overflows);
    }
    let is_above = b.or(is_above, is_high);
    correct(b, near, is_below, is_above, mode)
}

/// `near` is one of the two floats around the exact value. This steps to the other if `mode` wants it.
fn correct(b: &mut Builder<'_, '_>, near: Value, is_below: Value, is_above: Value, mode: FPRoundingMode) -> Value {
    let bits = bits_of(b, near);
    let is_negative = b.compare(Predicate::Slt, bits, 0);
    let inward = b.sub(bits, 1);
    let outward = b.add(bits, 1);
    let (is_wrong, other) = match mode {
        FPRoundingMode::RTP => (is_below, b.select(is_negative, inward, outward)),
        FPRoundingMode::RTN => (is_above, b.select(is_negative, outward, inward)),
        _ => (b.select(is_negative, is_below, is_above), inward),
    };
    let bits = b.select(is_wrong, other, bits);
    b.bitcast(bits, b.ty(near))
}
