//! Floats and integers of a given width.

use half::f16;
use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::Datum;

/// A `half`, `float` or `double`, by its width.
pub fn to_float(datum: &Datum, bits: u64) -> Option<f64> {
    let raw = datum.bits()?.to_u64()?;
    Some(match bits {
        16 => f16::from_bits(raw as u16).to_f64(),
        32 => f32::from_bits(raw as u32).into(),
        _ => f64::from_bits(raw),
    })
}

pub fn from_float(value: f64, bits: u64) -> Datum {
    let value = if value.is_nan() { f64::NAN } else { value };
    Datum::from(match bits {
        16 => f16::from_f64(value).to_bits().into(),
        32 => (value as f32).to_bits().into(),
        _ => value.to_bits(),
    })
}

/// The least and the greatest integer of a width.
pub fn bounds(bits: u64, is_signed: bool) -> (BigInt, BigInt) {
    let end = BigInt::from(1) << (bits - u64::from(is_signed));
    (if is_signed { -&end } else { BigInt::ZERO }, end - 1)
}
