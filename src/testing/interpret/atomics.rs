//! What `atomicrmw` leaves in memory.

use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::Datum;
use super::numbers::binary;
use crate::ir::{Binary, Rmw};

/// What `atomicrmw` stores.
pub fn modify(op: Rmw, old: &Datum, value: &Datum, bits: u64) -> Option<Datum> {
    let is_signed = matches!(op, Rmw::Max | Rmw::Min);
    let x = old.integer(bits, is_signed)?;
    let y = value.integer(bits, is_signed)?;
    let float = |name| super::functions::of_floats(name, &[old.clone(), value.clone()], &[bits, bits], bits)?;
    let exact = match op {
        Rmw::Xchg => y,
        Rmw::Add => x + y,
        Rmw::Sub => x - y,
        Rmw::And => x & y,
        Rmw::Nand => !(x & y),
        Rmw::Or => x | y,
        Rmw::Xor => x ^ y,
        Rmw::Max | Rmw::UMax => x.max(y),
        Rmw::Min | Rmw::UMin => x.min(y),
        Rmw::UIncWrap if x >= y => BigInt::ZERO,
        Rmw::UIncWrap => x + 1,
        Rmw::UDecWrap if x.is_zero() || x > y => y,
        Rmw::UDecWrap => x - 1,
        Rmw::USubCond if x < y => x,
        Rmw::USubCond | Rmw::USubSat => x.abs_sub(&y),
        Rmw::FAdd => return binary(Binary::FAdd, old, value, bits).ok(),
        Rmw::FSub => return binary(Binary::FSub, old, value, bits).ok(),
        Rmw::FMax => return float("maxnum"),
        Rmw::FMin => return float("minnum"),
        Rmw::FMaximum => return float("maximum"),
        Rmw::FMinimum => return float("minimum"),
        Rmw::FMaximumNum => return float("maximumnum"),
        Rmw::FMinimumNum => return float("minimumnum"),
    };
    Some(Datum::wrapped(exact, bits))
}
