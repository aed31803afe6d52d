//! Bit scans and packed bytes. Vulkan's own instructions take 32 bits, and Direct3D's 16 and 64 too.

use rspirv::spirv::{GlslStd450Op as Glsl, Op as Core};

use crate::ir::{Builder, Opcode, Type, Value};

/// The index of the lowest set bit, or -1.
pub fn lowest_set(b: &mut Builder<'_, '_>, value: Value) -> Value {
    scan(b, value, Glsl::FindILsb, Glsl::UMin)
}

/// The index of the highest set bit, or -1.
pub fn highest_set(b: &mut Builder<'_, '_>, value: Value) -> Value {
    scan(b, value, Glsl::FindUMsb, Glsl::SMax)
}

/// The index of the highest bit that differs from the sign, or -1.
pub fn highest_unlike_sign(b: &mut Builder<'_, '_>, value: Value) -> Value {
    let sign = b.ashr(value, width(b, value) - 1);
    let unlike = b.xor(value, sign);
    highest_set(b, unlike)
}

/// How many bits are set.
pub fn count(b: &mut Builder<'_, '_>, value: Value) -> Value {
    let (low, high) = on_words(b, value, Core::BitCount.into());
    high.map_or(low, |high| b.add(low, high))
}

/// The bits in reverse order.
pub fn reverse(b: &mut Builder<'_, '_>, value: Value) -> Value {
    let ty = b.ty(value);
    match on_words(b, value, Core::BitReverse.into()) {
        (low, Some(high)) => join(b, high, low),
        (word, None) => {
            let lowered = b.lshr(word, 32 - width(b, value));
            b.zext_or_trunc(lowered, ty)
        }
    }
}

/// The low and the high word of a 64-bit integer.
pub fn split(b: &mut Builder<'_, '_>, value: Value) -> [Value; 2] {
    let words = b.module.types.like(b.module.ty(value), Type::I32);
    [value, b.lshr(value, 32)].map(|half| b.zext_or_trunc(half, words))
}

/// The 64-bit integer that has these words.
pub fn join(b: &mut Builder<'_, '_>, low: Value, high: Value) -> Value {
    let ty = b.module.types.like(b.module.ty(low), Type::I64);
    let [low, high] = [low, high].map(|word| b.zext_or_trunc(word, ty));
    let raised = b.shl(high, 32);
    b.or(low, raised)
}

/// The byte of `word` at `position`, extended to a word.
pub fn byte(b: &mut Builder<'_, '_>, word: Value, position: u32, is_signed: bool) -> Value {
    let operands = [word, b.word(8 * position), b.word(8)];
    b.spirv(Type::I32, if is_signed { Core::BitFieldSExtract } else { Core::BitFieldUExtract }, &operands)
}

/// `sum` plus the dot product of the bytes of two words.
pub fn dot_of_bytes(b: &mut Builder<'_, '_>, sum: Value, words: [Value; 2], is_signed: bool) -> Value {
    (0..4).fold(sum, |sum, position| {
        let [left, right] = words.map(|word| byte(b, word, position, is_signed));
        let product = b.mul(left, right);
        b.add(sum, product)
    })
}

/// The width of an integer, or of each of its lanes.
pub fn width(b: &Builder<'_, '_>, value: Value) -> i64 {
    b.types.bits(b.types.scalar(b.ty(value))) as i64
}

/// Scans each word with `find`, and lets `choose` pick between the two answers, either of which may be -1.
fn scan(b: &mut Builder<'_, '_>, value: Value, find: Glsl, choose: Glsl) -> Value {
    let (low, high) = on_words(b, value, find.into());
    high.map_or(low, |high| {
        let high = b.or(high, 32);
        b.spirv(b.ty(low), choose, &[low, high])
    })
}

/// Applies `opcode` to the low word, and to the high word if there is one.
fn on_words(b: &mut Builder<'_, '_>, value: Value, opcode: Opcode) -> (Value, Option<Value>) {
    let words = b.module.types.like(b.module.ty(value), Type::I32);
    if width(b, value) <= 32 {
        let word = b.zext_or_trunc(value, words);
        return (b.spirv(words, opcode, &[word]), None);
    }
    let [low, high] = split(b, value).map(|word| b.spirv(words, opcode, &[word]));
    (low, Some(high))
}
