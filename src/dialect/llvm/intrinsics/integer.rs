//! Integer intrinsics, at any width. `OpenCL.std` serves the widths that it has.

use rspirv::spirv::{self, OpenclStd100Op as Cl};

use super::{Site, standard};
use crate::ir::{Binary, Builder, Cast, Flags, Predicate, Type, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    Signed,
    Unsigned,
}

impl Sign {
    pub fn pick<T>(self, signed: T, unsigned: T) -> T {
        if self == Self::Signed { signed } else { unsigned }
    }

    /// The least and the greatest integer of `ty`.
    pub fn bounds(self, b: &mut Builder<'_, '_>, ty: Type) -> (Value, Value) {
        let sign_position = width(b, ty) - 1;
        let least = pattern(b, ty, |bit| self == Self::Signed && bit == sign_position);
        (least, pattern(b, ty, |bit| self == Self::Unsigned || bit != sign_position))
    }
}

pub fn width(b: &Builder<'_, '_>, ty: Type) -> u32 {
    b.types.bits(b.types.scalar(ty)) as u32
}

/// Integers of `bits`, in as many lanes as `shape` has.
pub fn ints_like(b: &mut Builder<'_, '_>, shape: Type, bits: u32) -> Type {
    let scalar = b.types.int(bits);
    b.types.like(shape, scalar)
}

pub fn is_standard(b: &Builder<'_, '_>, value: Value) -> bool {
    matches!(width(b, b.ty(value)), 8 | 16 | 32 | 64)
}

/// The constant that has the chosen bits set.
fn pattern(b: &mut Builder<'_, '_>, ty: Type, is_set: impl Fn(u32) -> bool) -> Value {
    let word = |first: u32| (0..64).fold(0, |word, bit| word | u64::from(is_set(first + bit)) << bit);
    let words: Vec<u64> = (0..width(b, ty)).step_by(64).map(word).collect();
    b.bits(ty, &words)
}

pub fn abs(s: &mut Site) -> Option<Value> {
    let value = s.args[0];
    // Drivers make poison of the least integer, as LLVM only does where the second argument says so.
    if is_standard(s.b, value) && s.b.as_bits(s.args[1]) == Some(1) {
        return Some(standard(s.b, Cl::s_abs, &[value], Flags::empty()));
    }
    let negated = s.b.sub(0, value);
    Some(extremum(s.b, Predicate::Sgt, value, negated))
}

/// `left` if it `wins` against `right`, else `right`.
pub fn extremum(b: &mut Builder<'_, '_>, wins: Predicate, left: Value, right: Value) -> Value {
    if !is_standard(b, left) {
        let left_wins = b.compare(wins, left, right);
        return b.select(left_wins, left, right);
    }
    let op = match wins {
        Predicate::Slt => Cl::s_min,
        Predicate::Sgt => Cl::s_max,
        Predicate::Ult => Cl::u_min,
        _ => Cl::u_max,
    };
    standard(b, op, &[left, right], Flags::empty())
}

pub fn three_way(s: &mut Site, less: Predicate) -> Option<Value> {
    let is_less = s.b.compare(less, s.args[0], s.args[1]);
    let is_greater = s.b.compare(less, s.args[1], s.args[0]);
    let zero_or_one = s.b.cast(Cast::ZExt, is_greater, s.ty);
    Some(s.b.select(is_less, -1, zero_or_one))
}

/// `popcount`, `clz` or `ctz`, word by word where `OpenCL.std` lacks the width.
pub fn count_bits(s: &mut Site, op: Cl) -> Option<Value> {
    let b = &mut *s.b;
    let value = s.args[0];
    if is_standard(b, value) {
        return Some(standard(b, op, &[value], Flags::empty()));
    }
    let bits = width(b, s.ty);
    let word_type = ints_like(b, s.ty, 32);
    let mut starts: Vec<u32> = (0..bits).step_by(32).collect();
    if op == Cl::ctz {
        starts.reverse();
    }
    let mut total = b.int(word_type, if op == Cl::popcount { 0 } else { bits.into() });
    for start in starts {
        let shifted = b.lshr(value, i64::from(start));
        let word = b.zext_or_trunc(shifted, word_type);
        let count = standard(b, op, &[word], Flags::empty());
        total = if op == Cl::popcount {
            b.add(total, count)
        } else {
            let passed = if op == Cl::ctz { start.into() } else { i64::from(bits) - i64::from(start + 32) };
            let is_empty = b.compare(Predicate::Eq, word, 0);
            let here = b.add(count, passed);
            b.select(is_empty, total, here)
        };
    }
    Some(b.zext_or_trunc(total, s.ty))
}

/// Reverses the order of groups of `unit` bits, by swapping halves, then quarters, and so on.
pub fn reverse(s: &mut Site, unit: u32) -> Option<Value> {
    let bits = width(s.b, s.ty);
    if !bits.is_multiple_of(unit) {
        return s.reject("a width that is no whole number of bytes");
    }
    let has_instruction = s.target.has_bit_reverse && unit == 1 && bits <= 32;
    let b = &mut *s.b;
    let room = if has_instruction { 32 } else { bits.next_power_of_two() };
    let ty = ints_like(b, s.ty, room);
    let mut value = b.zext_or_trunc(s.args[0], ty);
    if has_instruction {
        value = b.spirv(ty, spirv::Op::BitReverse, &[value]);
    } else {
        for step in (unit.ilog2()..room.ilog2()).rev().map(|log| 1 << log) {
            let mut low = value;
            let mut high = b.lshr(value, i64::from(step));
            if step * 2 < room {
                let mask = pattern(b, ty, |bit| bit & step == 0);
                low = b.and(low, mask);
                high = b.and(high, mask);
            }
            let raised = b.shl(low, i64::from(step));
            value = b.or(raised, high);
        }
    }
    let value = b.lshr(value, i64::from(room - bits));
    Some(b.zext_or_trunc(value, s.ty))
}

pub fn funnel_shift(s: &mut Site, direction: Binary) -> Option<Value> {
    let b = &mut *s.b;
    let high = s.args[0];
    let low = s.args[1];
    let amount = s.args[2];
    let bits = i64::from(width(b, s.ty));
    let is_left = direction == Binary::Shl;
    if high == low && is_standard(b, high) && s.target.has_kernel_capability() {
        let amount = if is_left { amount } else { b.sub(0, amount) };
        let amount = b.and(amount, bits - 1);
        return Some(standard(b, Cl::rotate, &[high, amount], Flags::empty()));
    }
    let (main, other, opposite) = if is_left { (high, low, Binary::LShr) } else { (low, high, Binary::Shl) };
    let amount = if bits.count_ones() == 1 { b.and(amount, bits - 1) } else { b.urem(amount, bits) };
    let carried = match b.as_bits(amount) {
        _ if bits == 1 => return Some(main),
        Some(0) => return Some(main),
        Some(_) => {
            let rest = b.sub(bits, amount);
            b.binary(opposite, other, rest)
        }
        // In two steps, because a shift by the whole width is undefined.
        None => {
            let one = b.int(s.ty, 1);
            let rest = b.sub(bits - 1, amount);
            let other = b.binary(opposite, other, one);
            b.binary(opposite, other, rest)
        }
    };
    let kept = b.binary(direction, main, amount);
    Some(b.or(kept, carried))
}

pub fn carryless_multiply(s: &mut Site) -> Option<Value> {
    let zero = s.b.zero(s.ty);
    let b = &mut *s.b;
    let bits = i64::from(width(b, s.ty));
    let first = b.word(0);
    let state = b.do_while(&[first, zero], |b, state| {
        let position = b.zext_or_trunc(state[0], b.types.scalar(s.ty));
        let position = b.splat(s.ty, position);
        let shifted = b.lshr(s.args[1], position);
        let term = b.shl(s.args[0], position);
        let bit = b.and(shifted, 1);
        let mask = b.sub(0, bit);
        let term = b.and(term, mask);
        let next = b.add(state[0], 1);
        (b.compare(Predicate::Ult, next, bits), vec![next, b.xor(state[1], term)])
    });
    Some(state[1])
}

/// The wrapped result of `op`, and whether it differs from the true one.
fn overflowing(b: &mut Builder<'_, '_>, op: Binary, sign: Sign, left: Value, right: Value) -> (Value, Value) {
    let result = b.binary(op, left, right);
    let ty = b.ty(left);
    let overflows = match (op, sign) {
        (Binary::Add, Sign::Unsigned) => b.compare(Predicate::Ult, result, left),
        (Binary::Sub, Sign::Unsigned) => b.compare(Predicate::Ult, left, right),
        (Binary::Add | Binary::Sub, Sign::Signed) => {
            let moved = b.compare(if op == Binary::Add { Predicate::Slt } else { Predicate::Sgt }, result, left);
            let should_move = b.compare(Predicate::Slt, right, 0);
            b.xor(moved, should_move)
        }
        (Binary::Shl, _) => {
            let undone = b.binary(sign.pick(Binary::AShr, Binary::LShr), result, right);
            b.compare(Predicate::Ne, undone, left)
        }
        _ if is_standard(b, left) => {
            let high = standard(b, sign.pick(Cl::s_mul_hi, Cl::u_mul_hi), &[left, right], Flags::empty());
            let expected = if sign == Sign::Signed { b.ashr(result, i64::from(width(b, ty) - 1)) } else { b.zero(ty) };
            b.compare(Predicate::Ne, high, expected)
        }
        _ => {
            let double = ints_like(b, ty, 2 * width(b, ty));
            let [left, right, wrapped] =
                [left, right, result].map(|value| b.cast(sign.pick(Cast::SExt, Cast::ZExt), value, double));
            let exact = b.mul(left, right);
            b.compare(Predicate::Ne, exact, wrapped)
        }
    };
    (result, overflows)
}

pub fn with_overflow(s: &mut Site, op: Binary, sign: Sign) -> Option<Value> {
    let (result, overflows) = overflowing(s.b, op, sign, s.args[0], s.args[1]);
    Some(s.b.composite(s.ty, &[result, overflows]))
}

pub fn saturating(s: &mut Site, op: Binary, sign: Sign) -> Option<Value> {
    let left = s.args[0];
    match op {
        Binary::Add if is_standard(s.b, left) => return s.standard(sign.pick(Cl::s_add_sat, Cl::u_add_sat)),
        Binary::Sub if is_standard(s.b, left) => return s.standard(sign.pick(Cl::s_sub_sat, Cl::u_sub_sat)),
        _ => {}
    }
    let (result, overflows) = overflowing(s.b, op, sign, left, s.args[1]);
    let (least, greatest) = sign.bounds(s.b, s.ty);
    let bound = match sign {
        Sign::Unsigned if op == Binary::Sub => least,
        Sign::Unsigned => greatest,
        Sign::Signed => {
            let is_negative = s.b.compare(Predicate::Slt, left, 0);
            s.b.select(is_negative, least, greatest)
        }
    };
    Some(s.b.select(overflows, bound, result))
}

/// A saturated product or quotient of numbers whose third argument counts their fraction bits.
pub fn fixed_point(s: &mut Site, op: Binary, sign: Sign) -> Option<Value> {
    let scale = s.immediate(2)?;
    let bits = width(s.b, s.ty);
    if scale > bits.into() {
        return s.reject("a scale beyond its width");
    }
    let b = &mut *s.b;
    let double = ints_like(b, s.ty, 2 * bits);
    let (least, greatest) = sign.bounds(b, s.ty);
    let [left, right, least, greatest] =
        [s.args[0], s.args[1], least, greatest].map(|value| b.cast(sign.pick(Cast::SExt, Cast::ZExt), value, double));
    let scale = b.int(double, scale as i64);
    let exact = if op == Binary::Mul {
        let product = b.mul(left, right);
        b.binary(sign.pick(Binary::AShr, Binary::LShr), product, scale)
    } else {
        let scaled = b.shl(left, scale);
        b.binary(op, scaled, right)
    };
    let capped = extremum(b, sign.pick(Predicate::Slt, Predicate::Ult), exact, greatest);
    let clamped = if sign == Sign::Signed { extremum(b, Predicate::Sgt, capped, least) } else { capped };
    Some(b.cast(Cast::Trunc, clamped, s.ty))
}
