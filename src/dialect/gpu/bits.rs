//! Integer operations that both vendors have.

use crate::dialect::builtin::call_named;
use crate::ir::{Builder, Predicate, Type, Value};

/// The `width` bits of a word from bit `start` on, extended to 32.
pub fn field(b: &mut Builder<'_, '_>, word: Value, start: i64, width: i64, is_signed: bool) -> Value {
    let top = b.shl(word, 32 - start - width);
    if is_signed { b.ashr(top, 32 - width) } else { b.lshr(top, 32 - width) }
}

/// The low word of the product of the operands' low 24 bits. OpenCL's `mul24` leaves larger operands undefined.
pub fn mul24(b: &mut Builder<'_, '_>, args: &[Value], is_signed: bool) -> Value {
    let [left, right] = [args[0], args[1]].map(|word| field(b, word, 0, 24, is_signed));
    b.mul(left, right)
}

/// Byte number `index`, below 8, of two words.
pub fn byte_of(b: &mut Builder<'_, '_>, low: Value, high: Value, index: Value) -> Value {
    let half = b.and(index, 4);
    let is_low = b.compare(Predicate::Eq, half, 0);
    let word = b.select(is_low, low, high);
    let within = b.and(index, 3);
    let shift = b.shl(within, 3);
    let shifted = b.lshr(word, shift);
    b.and(shifted, 0xFF)
}

/// A word of lanes of `width` bits, each the low bits of what `lane` gives for its first bit.
pub fn pack(b: &mut Builder<'_, '_>, width: i64, mut lane: impl FnMut(&mut Builder<'_, '_>, i64) -> Value) -> Value {
    (0..32).step_by(width as usize).fold(b.word(0), |word, start| {
        let value = lane(b, start);
        let low = b.and(value, (1 << width) - 1);
        let placed = b.shl(low, start);
        b.or(word, placed)
    })
}

/// How many bits are set, as a word.
pub fn count(b: &mut Builder<'_, '_>, value: Value) -> Value {
    let count = call_named(b, "llvm.ctpop", b.ty(value), &[value]);
    b.zext_or_trunc(count, Type::I32)
}

/// How many zeros lead, by `llvm.ctlz`, or trail, by `llvm.cttz`, as a word.
pub fn zeros(b: &mut Builder<'_, '_>, intrinsic: &str, value: Value) -> Value {
    let is_zero_poison = b.int(Type::BOOL, 0);
    let count = call_named(b, intrinsic, b.ty(value), &[value, is_zero_poison]);
    b.zext_or_trunc(count, Type::I32)
}

/// Whether bit `position` is set.
pub fn has_bit(b: &mut Builder<'_, '_>, bits: Value, position: Value) -> Value {
    let position = b.zext_or_trunc(position, b.ty(bits));
    let shifted = b.lshr(bits, position);
    let bit = b.and(shifted, 1);
    b.compare(Predicate::Ne, bit, 0)
}

/// `start` plus the products of the lanes of `width` bits in two words.
pub fn dot(b: &mut Builder<'_, '_>, words: [Value; 2], signed: [bool; 2], width: i64, start: Value) -> Value {
    (0..32).step_by(width as usize).fold(start, |sum, bit| {
        let [left, right] = [0, 1].map(|side| field(b, words[side], bit, width, signed[side]));
        let product = b.mul(left, right);
        b.add(sum, product)
    })
}
