//! Where LLVM's own instructions mean something else in DXIL.

use crate::ir::{Atomic, Binary, Builder, Cast, CompareExchange, Edit, Flags, Op, Ordering};
use crate::ir::{Predicate, Scope, Value};

pub fn lower(b: &mut Builder<'_, '_>, inst: Value) -> Edit {
    // DXC marks all that is not `precise` as `fast`, yet Direct3D keeps NaN and infinity there too.
    b[inst].flags.remove(Flags::NO_NANS | Flags::NO_INFS);
    // Atomic instructions are for `groupshared` memory, and order nothing, whatever they say.
    let relaxed = Some(Atomic { ordering: Ordering::Monotonic, scope: Scope::Workgroup });
    match b.op(inst) {
        Op::Binary { op: op @ (Binary::UDiv | Binary::URem), left, right } if b.as_bits(right).unwrap_or(0) == 0 => {
            return Edit::Replace(divide(b, op, left, right));
        }
        Op::Binary { op: op @ (Binary::Shl | Binary::LShr | Binary::AShr), left, right } => {
            let right = shift_amount(b, right);
            b[inst].op = Op::Binary { op, left, right };
        }
        Op::Cast { op: op @ (Cast::FpToSi | Cast::FpToUi), value } => {
            return Edit::Replace(saturating_conversion(b, inst, op, value));
        }
        // An index past its array is undefined, whether or not DXC says `inbounds`.
        Op::Address { .. } => b[inst].flags |= Flags::NO_SIGNED_WRAP,
        Op::AtomicRmw { op, pointer, value, mut access } => {
            access.atomic = relaxed;
            b[inst].op = Op::AtomicRmw { op, pointer, value, access };
        }
        Op::CompareExchange(&CompareExchange { pointer, expected, desired, mut access, weak, .. }) => {
            access.atomic = relaxed;
            let swap = CompareExchange { pointer, expected, desired, access, failure: Ordering::Monotonic, weak };
            b[inst].op = Op::CompareExchange(b.arena.alloc(swap));
        }
        _ => {}
    }
    Edit::Keep
}

/// An unsigned quotient or remainder, which is all ones if the divisor is zero.
pub fn divide(b: &mut Builder<'_, '_>, op: Binary, dividend: Value, divisor: Value) -> Value {
    let is_zero = b.compare(Predicate::Eq, divisor, 0);
    let divisor = b.select(is_zero, 1, divisor);
    let result = b.binary(op, dividend, divisor);
    b.select(is_zero, -1, result)
}

/// The bits of `amount` that a shift looks at. DXC has usually masked it already.
pub fn shift_amount(b: &mut Builder<'_, '_>, amount: Value) -> Value {
    let width = u64::from(b.types.int_bits(b.ty(amount)).unwrap_or(0));
    match b.op(amount) {
        Op::Binary { op: Binary::And, right, .. } if b.as_bits(right).is_some_and(|mask| mask < width) => amount,
        _ if width.is_power_of_two() => b.and(amount, width as i64 - 1),
        _ => amount,
    }
}

/// Converts a float as Direct3D does: NaN gives 0, and what is out of range the nearest integer.
fn saturating_conversion(b: &mut Builder<'_, '_>, inst: Value, op: Cast, value: Value) -> Value {
    let from = b.ty(value);
    let to = b.ty(inst);
    let width @ 2..=64 = b.types.int_bits(to).unwrap_or(0) else { return inst };
    let is_signed = op == Cast::FpToSi;
    let magnitude = width - u32::from(is_signed);
    let greatest = (u64::MAX >> (64 - magnitude)) as i64;
    let end = 2f64.powi(magnitude as i32);
    let [zero, low, high] = [0.0, if is_signed { -end } else { 0.0 }, end].map(|bound| b.float(from, bound));
    let above_low = b.compare(Predicate::FOgt, value, low);
    let below_high = b.compare(Predicate::FOlt, value, high);
    let in_range = b.and(above_low, below_high);
    let safe = b.select(in_range, value, zero);
    let mut result = b.push_flagged(to, Op::Cast { op, value: safe }, Flags::IN_BOUNDS);
    if is_signed {
        let is_low = b.compare(Predicate::FOle, value, low);
        result = b.select(is_low, !greatest, result);
    }
    let is_high = b.compare(Predicate::FOge, value, high);
    b.select(is_high, greatest, result)
}
