//! LangRef's arithmetic, comparisons and casts, on one lane.

use num_bigint::BigInt;
use num_traits::{FromPrimitive, ToPrimitive, Zero};

use super::formats::{bounds, from_float, to_float};
use super::{Datum, Run, Stop};
use crate::ir::{Binary, Cast, Predicate};

pub fn binary(op: Binary, left: &Datum, right: &Datum, bits: u64) -> Run<Datum> {
    use Binary::*;
    let is_signed = matches!(op, SDiv | SRem | AShr);
    let x = left.integer(bits, is_signed);
    let y = right.integer(bits, is_signed && op != AShr);
    if matches!(op, UDiv | SDiv | URem | SRem) {
        let overflows = is_signed && y == Some((-1).into()) && x.as_ref().is_none_or(|x| *x == bounds(bits, true).0);
        if overflows || y.as_ref().is_none_or(Zero::is_zero) {
            return Err(Stop::Undefined("a division has no result"));
        }
    }
    let float =
        |operate: fn(f64, f64) -> f64| Some(from_float(operate(to_float(left, bits)?, to_float(right, bits)?), bits));
    let result = x.zip(y).and_then(|(x, y)| {
        let distance = y.to_u64().filter(|&distance| distance < bits);
        let exact = match op {
            Add => x + y,
            Sub => x - y,
            Mul => x * y,
            UDiv | SDiv => x / y,
            URem | SRem => x % y,
            Shl => x << distance?,
            LShr | AShr => x >> distance?,
            And => x & y,
            Or => x | y,
            Xor => x ^ y,
            FAdd => return float(|x, y| x + y),
            FSub => return float(|x, y| x - y),
            FMul => return float(|x, y| x * y),
            FDiv => return float(|x, y| x / y),
            FRem => return float(|x, y| x % y),
        };
        Some(Datum::wrapped(exact, bits))
    });
    Ok(result.unwrap_or(Datum::Poison))
}

pub fn compare(predicate: Predicate, left: &Datum, right: &Datum, bits: u64) -> Option<bool> {
    use Predicate::*;
    let order = match predicate {
        Eq | Ne | Ugt | Uge | Ult | Ule => Some(left.bits()?.cmp(right.bits()?)),
        Sgt | Sge | Slt | Sle => Some(left.integer(bits, true)?.cmp(&right.integer(bits, true)?)),
        _ => to_float(left, bits)?.partial_cmp(&to_float(right, bits)?),
    };
    let Some(order) = order else {
        return Some(matches!(predicate, FUno | FUeq | FUgt | FUge | FUlt | FUle | FUne | FTrue));
    };
    Some(match predicate {
        Eq | FOeq | FUeq => order.is_eq(),
        Ne | FOne | FUne => order.is_ne(),
        Ugt | Sgt | FOgt | FUgt => order.is_gt(),
        Uge | Sge | FOge | FUge => order.is_ge(),
        Ult | Slt | FOlt | FUlt => order.is_lt(),
        Ule | Sle | FOle | FUle => order.is_le(),
        FOrd | FTrue => true,
        FUno | FFalse => false,
    })
}

/// Any cast but a `bitcast` between lane counts.
pub fn cast(op: Cast, value: &Datum, from: u64, to: u64) -> Option<Datum> {
    let is_signed = matches!(op, Cast::SExt | Cast::SiToFp | Cast::FpToSi);
    Some(match op {
        Cast::FpTrunc | Cast::FpExt => from_float(to_float(value, from)?, to),
        Cast::UiToFp | Cast::SiToFp => {
            let integer = value.integer(from, is_signed)?;
            from_float(if to == 64 { integer.to_f64()? } else { integer.to_f32()?.into() }, to)
        }
        Cast::FpToUi | Cast::FpToSi => {
            let whole = BigInt::from_f64(to_float(value, from)?)?;
            let (least, greatest) = bounds(to, is_signed);
            (least..=greatest).contains(&whole).then(|| Datum::wrapped(whole, to))?
        }
        _ => Datum::wrapped(value.integer(from, is_signed)?, to),
    })
}
