//! The arithmetic operations that are more than one SPIR-V instruction.

use rspirv::spirv::{GlslStd450Op as Glsl, Op as Core};
use smallvec::smallvec;

use super::native;
use super::site::{Members, Site};
use crate::diagnostic::Result;
use crate::dialect::direct3d::shader::bits;
use crate::ir::{Binary, Builder, Cast, Op, Predicate, Type, Value};

/// Whether the biased exponent is `least` or more, and not that of NaN and infinity.
pub fn has_exponent_from(s: &mut Site<'_, '_, '_>, least: i64) -> Value {
    let (ty, fraction, all_ones) = if s.overload == Type::F16 { (Type::I16, 10, 0x1F) } else { (Type::I32, 23, 0xFF) };
    let bits = s.b.bitcast(s.args[0], ty);
    let exponent = s.b.and(bits, all_ones << fraction);
    let above_least = s.b.sub(exponent, least << fraction);
    s.b.compare(Predicate::Ult, above_least, (all_ones - least) << fraction)
}

/// What `scan` finds, counted from the top bit, or -1.
pub fn from_top(s: &mut Site<'_, '_, '_>, scan: fn(&mut Builder<'_, '_>, Value) -> Value) -> Value {
    let from_bottom = scan(s.b, s.args[0]);
    let found_none = s.b.compare(Predicate::Eq, from_bottom, -1);
    let from_top = s.b.sub(bits::width(s.b, s.args[0]) - 1, from_bottom);
    s.b.select(found_none, -1, from_top)
}

/// A minimum or a maximum. At widths that a device may lack it is a comparison, which can be emulated.
pub fn extreme(s: &mut Site<'_, '_, '_>, opcode: Glsl, first_wins: Predicate) -> Value {
    if s.overload == Type::I32 {
        return s.directly(opcode);
    }
    let wins = s.b.compare(first_wins, s.args[0], s.args[1]);
    s.b.select(wins, s.args[0], s.args[1])
}

/// The high word of a product, and then the low one.
pub fn wide_product(s: &mut Site<'_, '_, '_>, opcode: Core) -> Members {
    let product = s.directly(opcode);
    [1, 0].iter().map(|&position| s.b.extract(product, position)).collect()
}

pub fn quotient_and_remainder(s: &mut Site<'_, '_, '_>) -> Members {
    [Binary::UDiv, Binary::URem].iter().map(|&op| native::divide(s.b, op, s.args[0], s.args[1])).collect()
}

pub fn add_with_carry(s: &mut Site<'_, '_, '_>) -> Members {
    let sum = s.b.add(s.args[0], s.args[1]);
    smallvec![sum, s.b.compare(Predicate::Ult, sum, s.args[0])]
}

pub fn subtract_with_borrow(s: &mut Site<'_, '_, '_>) -> Members {
    smallvec![s.b.sub(s.args[0], s.args[1]), s.b.compare(Predicate::Ult, s.args[0], s.args[1])]
}

pub fn multiply_add(s: &mut Site<'_, '_, '_>) -> Value {
    let product = s.b.mul(s.args[0], s.args[1]);
    s.b.add(product, s.args[2])
}

/// Two roundings, which the driver may fuse unless the call is `precise`.
pub fn float_multiply_add(s: &mut Site<'_, '_, '_>) -> Value {
    add_products(s, s.args[2], &s.args[..1], &s.args[1..2])
}

pub fn dot(s: &mut Site<'_, '_, '_>) -> Value {
    let (left, right) = s.args.split_at(s.args.len() / 2);
    let first = float_binary(s, Binary::FMul, left[0], right[0]);
    add_products(s, first, &left[1..], &right[1..])
}

pub fn dot_of_halves(s: &mut Site<'_, '_, '_>) -> Value {
    let wide = [1, 2, 3, 4].map(|position| s.b.cast(Cast::FpExt, s.args[position], Type::F32));
    add_products(s, s.args[0], &wide[..2], &wide[2..])
}

fn add_products(s: &mut Site<'_, '_, '_>, sum: Value, left: &[Value], right: &[Value]) -> Value {
    left.iter().zip(right).fold(sum, |sum, (&left, &right)| {
        let product = float_binary(s, Binary::FMul, left, right);
        float_binary(s, Binary::FAdd, product, sum)
    })
}

fn float_binary(s: &mut Site<'_, '_, '_>, op: Binary, left: Value, right: Value) -> Value {
    let flags = s.float_flags();
    s.b.push_flagged(s.result, Op::Binary { op, left, right }, flags)
}

/// Adds to a sum the differences between the bytes of a reference and a source, where the first is not 0.
pub fn masked_differences(s: &mut Site<'_, '_, '_>) -> Value {
    (0..4).fold(s.args[2], |sum, position| {
        let [reference, source] = [0, 1].map(|word| bits::byte(s.b, s.args[word], position, false));
        let difference = s.b.sub(reference, source);
        let distance = s.glsl(Glsl::SAbs, &[difference]);
        let is_masked = s.b.compare(Predicate::Eq, reference, 0);
        let counted = s.b.select(is_masked, 0, distance);
        s.b.add(sum, counted)
    })
}

/// A bit field's offset, and a mask as wide as the field. Both numbers wrap as shift amounts do.
fn field(s: &mut Site<'_, '_, '_>) -> (Value, Value) {
    let [width, offset] = [0, 1].map(|position| native::shift_amount(s.b, s.args[position]));
    let past_field = s.b.shl(1, width);
    (offset, s.b.sub(past_field, 1))
}

/// A field that would run past the top bit ends there.
pub fn extract_field(s: &mut Site<'_, '_, '_>, is_signed: bool) -> Value {
    let (offset, mask) = field(s);
    let lowered = s.b.binary(if is_signed { Binary::AShr } else { Binary::LShr }, s.args[2], offset);
    let field = s.b.and(lowered, mask);
    if !is_signed {
        return field;
    }
    let below_sign = s.b.lshr(mask, 1);
    let sign = s.b.xor(mask, below_sign);
    let biased = s.b.xor(field, sign);
    s.b.sub(biased, sign)
}

pub fn insert_field(s: &mut Site<'_, '_, '_>) -> Value {
    let (offset, mask) = field(s);
    let [mask, inserted] = [mask, s.args[2]].map(|value| s.b.shl(value, offset));
    let differences = s.b.xor(inserted, s.args[3]);
    let changes = s.b.and(differences, mask);
    s.b.xor(s.args[3], changes)
}

pub fn make_double(s: &mut Site<'_, '_, '_>) -> Value {
    let ty = s.b.types.vector(Type::I32, 2);
    let words = s.b.composite(ty, s.args);
    s.b.spirv(Type::F64, Glsl::PackDouble2x32, &[words])
}

pub fn split_double(s: &mut Site<'_, '_, '_>) -> Members {
    let ty = s.b.types.vector(Type::I32, 2);
    let words = s.b.spirv(ty, Glsl::UnpackDouble2x32, s.args);
    s.b.lanes_of(words).into()
}

pub fn pack_half(s: &mut Site<'_, '_, '_>) -> Value {
    let ty = s.b.types.vector(Type::F32, 2);
    let zero = s.b.zero(Type::F32);
    let pair = s.b.composite(ty, &[s.args[0], zero]);
    s.b.spirv(Type::I32, Glsl::PackHalf2x16, &[pair])
}

pub fn unpack_half(s: &mut Site<'_, '_, '_>) -> Value {
    let ty = s.b.types.vector(Type::F32, 2);
    let pair = s.b.spirv(ty, Glsl::UnpackHalf2x16, s.args);
    s.b.extract(pair, 0)
}

pub fn unpack_bytes(s: &mut Site<'_, '_, '_>) -> Result<Members> {
    let is_signed = s.choice(0, &[false, true])?;
    let unpack = |position| {
        let byte = bits::byte(s.b, s.args[1], position, is_signed);
        s.b.zext_or_trunc(byte, s.overload)
    };
    Ok((0..4).map(unpack).collect())
}

/// Truncates or clamps four signed integers to bytes.
pub fn pack_bytes(s: &mut Site<'_, '_, '_>) -> Result<Members> {
    let range = s.choice(0, &[None, Some([0, 255]), Some([-128, 127])])?;
    let mut packed = s.b.word(0);
    for (position, &value) in (0..).zip(&s.args[1..]) {
        let mut word = s.b.sext_or_trunc(value, Type::I32);
        if let Some(range) = range {
            let [low, high] = range.map(|bound| s.b.int(Type::I32, bound));
            word = s.glsl(Glsl::SClamp, &[word, low, high]);
        }
        let byte = s.b.and(word, 0xFF);
        let placed = s.b.shl(byte, 8 * position);
        packed = s.b.or(packed, placed);
    }
    Ok(smallvec![packed])
}
