//! The functions of `cl_khr_extended_bit_ops`, `cl_khr_integer_dot_product` and `cl_khr_kernel_clock`.
//!
//! All but the clocks are plain arithmetic, which needs no extension of SPIR-V.

use rspirv::spirv::{Op as Core, OpenclStd100Op as Std, Scope};

use super::{Builtin, Declaration, builtin};
use crate::diagnostic::Result;
use crate::diagnostic::unsupported;
use crate::ir::{Binary, Builder, Predicate, Type, Value};

pub fn find(declaration: &Declaration<'_>, name: &str) -> Option<Builtin> {
    match name {
        "bit_reverse" => builtin("I(I)", |b, args, ty| super::call_named(b, "llvm.bitreverse", ty, args)),
        "bitfield_extract_signed" => {
            builtin("I(I, int, int)", |b, args, _| extract(b, Binary::AShr, args[0], args[1], args[2]))
        }
        "bitfield_extract_unsigned" => {
            builtin("I(I, int, int)", |b, args, _| extract(b, Binary::LShr, args[0], args[1], args[2]))
        }
        "bitfield_insert" => builtin("I(I, I, int, int)", |b, args, ty| {
            let ones = b.int(ty, -1);
            let lowest = b.word(0);
            let offset = in_lanes(b, args[2], ty);
            let field = extract(b, Binary::LShr, ones, lowest, args[3]);
            let [mask, inserted] = [field, args[1]].map(|value| b.shl(value, offset));
            let differing = b.xor(args[0], inserted);
            let changed = b.and(differing, mask);
            b.xor(args[0], changed)
        }),
        name if name.trim_start_matches("arm_").starts_with("dot") => dot(declaration),
        name => {
            let scope = match name.strip_prefix("clock_read_")?.trim_start_matches("hilo_") {
                "device" => Scope::Device,
                "work_group" => Scope::Workgroup,
                "sub_group" => Scope::Subgroup,
                _ => return None,
            };
            builtin("I()", move |b, _, result| {
                let scope = b.word(scope as u32);
                b.spirv(result, Core::ReadClockKHR, &[scope])
            })
        }
    }
}

/// A count of bits as the operand of a shift of `ty`. The whole width comes out as 0.
fn in_lanes(b: &mut Builder<'_, '_>, count: Value, ty: Type) -> Value {
    let scalar = b.types.scalar(ty);
    let count = b.zext_or_trunc(count, Type::I32);
    let count = b.and(count, b.types.bits(scalar) as i64 - 1);
    let count = b.zext_or_trunc(count, scalar);
    b.splat(ty, count)
}

/// Moves the field to the top, and from there down by `shift`.
fn extract(b: &mut Builder<'_, '_>, shift: Binary, value: Value, offset: Value, count: Value) -> Value {
    let [offset, count] = [offset, count].map(|bits| b.zext_or_trunc(bits, Type::I32));
    let ty = b.ty(value);
    let outside = b.sub(0, count);
    let above = b.sub(outside, offset);
    let [above, outside] = [above, outside].map(|count| in_lanes(b, count, ty));
    let top = b.shl(value, above);
    let field = b.binary(shift, top, outside);
    let is_empty = b.compare(Predicate::Eq, count, 0);
    b.select(is_empty, 0, field)
}

/// `dot`, `dot_acc_sat`, either with `_4x8packed_` and the signs of its operands, and Arm's older names.
fn dot(declaration: &Declaration<'_>) -> Option<Builtin> {
    let (name, signed) = match declaration.name.split_once("_4x8packed_") {
        Some((name, "uu_uint")) => (name, [false, false]),
        Some((name, "us_int")) => (name, [false, true]),
        Some((name, "su_int")) => (name, [true, false]),
        Some((name, "ss_int")) => (name, [true, true]),
        _ => (declaration.name, [0, 1].map(|position| !declaration.is_unsigned(position))),
    };
    let signatures = match name {
        "dot" | "arm_dot" => "i32(I, I)",
        "dot_acc_sat" | "arm_dot_acc_sat" => "i32(I, I, i32)",
        "arm_dot_acc" => {
            return builtin("i32(I, I, i32)", move |b, args, result| {
                sum_of_products(b, signed, [args[0], args[1]], None, result).map(|sum| b.add(sum, args[2]))
            });
        }
        _ => return None,
    };
    builtin(signatures, move |b, args, result| sum_of_products(b, signed, [args[0], args[1]], args.get(2), result))
}

/// Each side is a vector, or four bytes in a word. Only the addition of the accumulator saturates.
pub fn sum_of_products(
    b: &mut Builder<'_, '_>,
    signed: [bool; 2],
    sides: [Value; 2],
    accumulator: Option<&Value>,
    result: Type,
) -> Result<Value> {
    let four_bytes = b.types.vector(Type::I8, 4);
    let ty = if b.ty(sides[0]) == Type::I32 { four_bytes } else { b.ty(sides[0]) };
    let is_wide_enough = [Type::I8, Type::I16, Type::I32, Type::I64].contains(&result)
        && b.types.bits(result) >= b.types.bits(b.types.scalar(ty));
    if b.types.lanes(ty).is_none() || !is_wide_enough || accumulator.is_some_and(|&it| b.ty(it) != result) {
        return Err(unsupported(b, "an integer dot product does not exist for these types"));
    }
    let [left, right] = [0, 1].map(|side| -> Vec<Value> {
        let (side, signed) = (sides[side], signed[side]);
        let lanes = if ty == four_bytes { bytes_of(b, side, signed) } else { b.lanes_of(side) };
        let widen = |lane| if signed { b.sext_or_trunc(lane, result) } else { b.zext_or_trunc(lane, result) };
        lanes.into_iter().map(widen).collect()
    });
    let mut sum = b.zero(result);
    for (x, y) in left.into_iter().zip(right) {
        let product = b.mul(x, y);
        sum = b.add(sum, product);
    }
    let add = if signed == [false; 2] { Std::u_add_sat } else { Std::s_add_sat };
    Ok(accumulator.map_or(sum, |&accumulator| b.spirv(result, add, &[sum, accumulator])))
}

/// Shifts each byte out of its word and extends it to 32 bits, which needs no `Int8`.
fn bytes_of(b: &mut Builder<'_, '_>, packed: Value, signed: bool) -> Vec<Value> {
    let word = b.bitcast(packed, Type::I32);
    let byte = |position: i64| {
        let top = b.shl(word, 24 - 8 * position);
        if signed { b.ashr(top, 24) } else { b.lshr(top, 24) }
    };
    (0..4).map(byte).collect()
}
