//! OpenCL's integer functions, at 8, 16, 32 and 64 bits.
//!
//! Vulkan counts and finds bits at 32 bits only. Other widths get plain arithmetic throughout, so
//! that a device which lacks them needs no special case later.

use rspirv::spirv::{GlslStd450Op as Glsl, Op as Core, OpenclStd100Op as Std};

use super::{gather, glsl, width};
use crate::ir::{Binary, Builder, Predicate, Type, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    Signed,
    Unsigned,
}

use Sign::{Signed, Unsigned};

pub fn lower(b: &mut Builder<'_, '_>, op: Std, args: &[Value], ty: Type) -> Option<Value> {
    use Std::*;
    let x = *args.first()?;
    let y = args.get(1).copied().unwrap_or(x);
    let z = args.get(2).copied().unwrap_or(x);
    let is_signed = matches!(op, s_abs_diff | s_hadd | s_rhadd | s_min | s_max | s_clamp | s_mul_hi | s_mad_hi);
    let signedness = if is_signed { Signed } else { Unsigned };
    Some(match op {
        u_abs => x,
        s_abs if width(b, ty) == 32 => glsl(b, Glsl::SAbs, &[x]),
        s_abs => {
            let zero = b.zero(ty);
            Signed.difference(b, x, zero)
        }
        s_abs_diff | u_abs_diff => signedness.difference(b, x, y),
        s_min | u_min => signedness.min(b, x, y),
        s_max | u_max => signedness.max(b, x, y),
        s_clamp | u_clamp => {
            let raised = signedness.max(b, x, y);
            signedness.min(b, raised, z)
        }
        s_hadd | u_hadd => signedness.mean(b, x, y, (Binary::And, Binary::Add)),
        s_rhadd | u_rhadd => signedness.mean(b, x, y, (Binary::Or, Binary::Sub)),
        u_add_sat => {
            let sum = b.add(x, y);
            let carries = b.compare(Predicate::Ult, sum, x);
            b.select(carries, -1, sum)
        }
        u_sub_sat => {
            let difference = b.sub(x, y);
            let borrows = b.compare(Predicate::Ult, x, y);
            b.select(borrows, 0, difference)
        }
        s_add_sat => saturating(b, Binary::Add, x, y),
        s_sub_sat => saturating(b, Binary::Sub, x, y),
        s_mul24 | u_mul24 => b.mul(x, y),
        s_mad24 | u_mad24 => {
            let product = b.mul(x, y);
            b.add(product, z)
        }
        s_mul_hi | u_mul_hi => signedness.high_product(b, x, y),
        s_mad_hi | u_mad_hi => {
            let high = signedness.high_product(b, x, y);
            b.add(high, z)
        }
        s_mad_sat => Signed.saturating_multiply_add(b, x, y, z),
        u_mad_sat => Unsigned.saturating_multiply_add(b, x, y, z),
        s_upsample | u_upsample => join(b, x, y, ty),
        rotate => {
            let mask = width(b, ty) - 1;
            let back = b.sub(0, y);
            let left = b.and(y, mask);
            let right = b.and(back, mask);
            let high = b.shl(x, left);
            let low = b.lshr(x, right);
            b.or(high, low)
        }
        clz => zeros(b, x, End::High),
        ctz => zeros(b, x, End::Low),
        popcount => bits(b, Core::BitCount, x, ty),
        _ => return None,
    })
}

impl Sign {
    fn less(self) -> Predicate {
        if self == Signed { Predicate::Slt } else { Predicate::Ult }
    }

    fn shift_right(self, b: &mut Builder<'_, '_>, x: Value, count: i64) -> Value {
        if self == Signed { b.ashr(x, count) } else { b.lshr(x, count) }
    }

    pub fn min(self, b: &mut Builder<'_, '_>, x: Value, y: Value) -> Value {
        self.choose(b, [Glsl::SMin, Glsl::UMin], [x, y], [x, y])
    }

    pub fn max(self, b: &mut Builder<'_, '_>, x: Value, y: Value) -> Value {
        self.choose(b, [Glsl::SMax, Glsl::UMax], [x, y], [y, x])
    }

    fn choose(self, b: &mut Builder<'_, '_>, ops: [Glsl; 2], [x, y]: [Value; 2], if_less: [Value; 2]) -> Value {
        if width(b, b.ty(x)) == 32 {
            return glsl(b, ops[self as usize], &[x, y]);
        }
        let is_less = b.compare(self.less(), x, y);
        b.select(is_less, if_less[0], if_less[1])
    }

    fn difference(self, b: &mut Builder<'_, '_>, x: Value, y: Value) -> Value {
        let is_less = b.compare(self.less(), x, y);
        let up = b.sub(y, x);
        let down = b.sub(x, y);
        b.select(is_less, up, down)
    }

    /// `(x & y) + (x ^ y) / 2` rounds down, and `(x | y) - (x ^ y) / 2` up. Neither overflows.
    fn mean(self, b: &mut Builder<'_, '_>, x: Value, y: Value, (merge, correct): (Binary, Binary)) -> Value {
        let merged = b.binary(merge, x, y);
        let differing = b.xor(x, y);
        let half = self.shift_right(b, differing, 1);
        b.binary(correct, merged, half)
    }

    fn high_product(self, b: &mut Builder<'_, '_>, x: Value, y: Value) -> Value {
        let ty = b.ty(x);
        match width(b, ty) {
            32 if b.types.lanes(ty).is_some_and(|lanes| !(2..=4).contains(&lanes)) => {
                let pairs = std::iter::zip(b.lanes_of(x), b.lanes_of(y));
                let lanes: Vec<Value> = pairs.map(|(x, y)| self.high_product(b, x, y)).collect();
                gather(b, ty, &lanes)
            }
            32 => {
                let pair = b.types.literal_struct(&[ty, ty], false);
                let halves =
                    b.spirv(pair, if self == Signed { Core::SMulExtended } else { Core::UMulExtended }, &[x, y]);
                b.extract(halves, 1)
            }
            64 => {
                // Long multiplication on two digits, of which the high one has the sign.
                let [(x1, x0), (y1, y0)] = [x, y].map(|it| (self.shift_right(b, it, 32), b.and(it, 0xFFFF_FFFF)));
                let [p00, p10, p01, p11] = [(x0, y0), (x1, y0), (x0, y1), (x1, y1)].map(|(x, y)| b.mul(x, y));
                let carry = b.lshr(p00, 32);
                let first = b.add(p10, carry);
                let digit = b.and(first, 0xFFFF_FFFF);
                let second = b.add(p01, digit);
                [first, second].into_iter().fold(p11, |sum, partial| {
                    let carry = self.shift_right(b, partial, 32);
                    b.add(sum, carry)
                })
            }
            narrow => {
                let words = b.types.like(ty, Type::I32);
                let [x, y] = [x, y]
                    .map(|it| if self == Signed { b.sext_or_trunc(it, words) } else { b.zext_or_trunc(it, words) });
                let product = b.mul(x, y);
                let high = b.lshr(product, narrow);
                b.zext_or_trunc(high, ty)
            }
        }
    }

    /// Computes in twice the width. The result fits if its high half only extends its low half.
    fn saturating_multiply_add(self, b: &mut Builder<'_, '_>, x: Value, y: Value, z: Value) -> Value {
        let high = self.high_product(b, x, y);
        let product = b.mul(x, y);
        let low = b.add(product, z);
        let carries = b.compare(Predicate::Ult, low, product);
        let carried = b.add(high, 1);
        let high = b.select(carries, carried, high);
        if self == Unsigned {
            let fits = b.compare(Predicate::Eq, high, 0);
            return b.select(fits, low, -1);
        }
        let z_high = sign_mask(b, z);
        let extension = sign_mask(b, low);
        let high = b.add(high, z_high);
        let fits = b.compare(Predicate::Eq, high, extension);
        let bound = signed_bound(b, high);
        b.select(fits, low, bound)
    }
}

fn sign_mask(b: &mut Builder<'_, '_>, x: Value) -> Value {
    b.ashr(x, width(b, b.ty(x)) - 1)
}

/// The least integer if `x` is negative, and else the greatest.
fn signed_bound(b: &mut Builder<'_, '_>, x: Value) -> Value {
    let mask = sign_mask(b, x);
    b.xor(mask, i64::MAX >> (64 - width(b, b.ty(x))))
}

/// A signed sum has overflowed if it moved from `x` in the wrong direction.
fn saturating(b: &mut Builder<'_, '_>, op: Binary, x: Value, y: Value) -> Value {
    let result = b.binary(op, x, y);
    let fell = b.compare(Predicate::Slt, result, x);
    let should_fall = b.compare(if op == Binary::Add { Predicate::Slt } else { Predicate::Sgt }, y, 0);
    let overflows = b.xor(fell, should_fall);
    let bound = signed_bound(b, x);
    b.select(overflows, bound, result)
}

fn join(b: &mut Builder<'_, '_>, high: Value, low: Value, ty: Type) -> Value {
    let [high, low] = [high, low].map(|half| b.zext_or_trunc(half, ty));
    let high = b.shl(high, width(b, ty) / 2);
    b.or(high, low)
}

/// The low and the high word of a 64-bit integer.
fn split(b: &mut Builder<'_, '_>, x: Value) -> [Value; 2] {
    let ty = b.ty(x);
    let high = b.lshr(x, 32);
    let words = b.types.like(ty, Type::I32);
    [x, high].map(|half| b.zext_or_trunc(half, words))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    Low,
    High,
}

/// Counts the zeros at one end. Both instructions give -1 where they find no bit.
fn zeros(b: &mut Builder<'_, '_>, x: Value, end: End) -> Value {
    let ty = b.ty(x);
    let width = width(b, ty);
    let words = b.types.like(ty, Type::I32);
    let count = if width == 64 {
        let [low, high] = split(b, x);
        let (near, far) = if end == End::Low { (low, high) } else { (high, low) };
        let is_empty = b.compare(Predicate::Eq, near, 0);
        let near = zeros(b, near, end);
        let far = zeros(b, far, end);
        let both = b.add(far, 32);
        b.select(is_empty, both, near)
    } else if end == End::High {
        let word = b.zext_or_trunc(x, words);
        let highest = glsl(b, Glsl::FindUMsb, &[word]);
        b.sub(width - 1, highest)
    } else {
        let word = b.zext_or_trunc(x, words);
        let all = b.int(words, width);
        let lowest = glsl(b, Glsl::FindILsb, &[word]);
        Unsigned.min(b, lowest, all)
    };
    b.zext_or_trunc(count, ty)
}

/// `OpBitCount` or `OpBitReverse`, word by word.
pub fn bits(b: &mut Builder<'_, '_>, op: Core, x: Value, ty: Type) -> Value {
    let width = width(b, b.ty(x));
    let words = b.types.like(ty, Type::I32);
    let result = if width == 64 {
        let [low, high] = split(b, x).map(|half| b.spirv(words, op, &[half]));
        if op == Core::BitCount { b.add(low, high) } else { join(b, low, high, ty) }
    } else {
        let word = b.zext_or_trunc(x, words);
        let result = b.spirv(words, op, &[word]);
        if op == Core::BitCount || width == 32 { result } else { b.lshr(result, 32 - width) }
    };
    b.zext_or_trunc(result, ty)
}
