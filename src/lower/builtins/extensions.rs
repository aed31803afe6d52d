//! The functions of `cl_khr_extended_bit_ops`, `cl_khr_integer_dot_product` and `cl_khr_kernel_clock`.
//!
//! All but the clocks are plain arithmetic, which needs no extension of SPIR-V.

use rspirv::spirv::{Op as Core, OpenclStd100Op as Std, Scope};

use super::{Builtin, Declaration, builtin, unsupported};
use crate::diagnostic::Result;
use crate::ir::{Binary, Builder, Predicate, Symbol, Type, Value};

pub(super) fn find(declaration: &Declaration<'_>) -> Option<Builtin> {
    match declaration.name {
        "bit_reverse" => builtin("I:I", |b, args, ty| {
            let signature = b.types.function(ty, &[ty], false);
            let intrinsic = b.add_function(Symbol { name: "llvm.bitreverse".into(), ..Symbol::default() }, signature);
            b.call(intrinsic, args)
        }),
        "bitfield_extract_signed" => builtin("I:Iww", |b, args, _| extract(b, Binary::AShr, args[0], args[1], args[2])),
        "bitfield_extract_unsigned" => {
            builtin("I:Iww", |b, args, _| extract(b, Binary::LShr, args[0], args[1], args[2]))
        }
        "bitfield_insert" => builtin("I:IIww", |b, args, ty| {
            let (ones, lowest, offset) = (b.int(ty, -1), b.word(0), in_lanes(b, args[2], ty));
            let field = extract(b, Binary::LShr, ones, lowest, args[3]);
            let [mask, inserted] = [field, args[1]].map(|value| b.shl(value, offset));
            let differing = b.xor(args[0], inserted);
            let changed = b.and(differing, mask);
            b.xor(args[0], changed)
        }),
        name if name.starts_with("dot") => dot(declaration),
        name => {
            let scope = match name.strip_prefix("clock_read_")?.trim_start_matches("hilo_") {
                "device" => Scope::Device,
                "work_group" => Scope::Workgroup,
                "sub_group" => Scope::Subgroup,
                _ => return None,
            };
            builtin("I:", move |b, _, result| {
                let scope = b.word(scope as u32);
                b.spirv(result, Core::ReadClockKHR, &[scope])
            })
        }
    }
}

/// A count of bits as the operand of a shift of `ty`. The whole width comes out as 0.
fn in_lanes(b: &mut Builder<'_, '_>, count: Value, ty: Type) -> Value {
    let scalar = b.types.scalar(ty);
    let count = b.and(count, b.types.bits(scalar) as i64 - 1);
    let count = b.zext_or_trunc(count, scalar);
    b.splat(ty, count)
}

/// Moves the field to the top, and from there down by `shift`.
fn extract(b: &mut Builder<'_, '_>, shift: Binary, value: Value, offset: Value, count: Value) -> Value {
    let (ty, outside) = (b.ty(value), b.sub(0, count));
    let above = b.sub(outside, offset);
    let [above, outside] = [above, outside].map(|count| in_lanes(b, count, ty));
    let top = b.shl(value, above);
    let (field, is_empty) = (b.binary(shift, top, outside), b.compare(Predicate::Eq, count, 0));
    b.select(is_empty, 0, field)
}

/// `dot`, `dot_acc_sat`, and either with `_4x8packed_` and the signs of its operands.
fn dot(declaration: &Declaration<'_>) -> Option<Builtin> {
    let (name, signed) = match declaration.name.split_once("_4x8packed_") {
        Some((name, "uu_uint")) => (name, [false, false]),
        Some((name, "us_int")) => (name, [false, true]),
        Some((name, "su_int")) => (name, [true, false]),
        Some((name, "ss_int")) => (name, [true, true]),
        _ => (declaration.name, [0, 1].map(|position| !declaration.is_unsigned(position))),
    };
    let signatures = match name {
        "dot" => "w:II",
        "dot_acc_sat" => "w:IIw",
        _ => return None,
    };
    builtin(signatures, move |b, args, _| -> Result<Value> {
        if b.types.bits(b.ty(args[0])) != 32 {
            return Err(unsupported(b, "an integer dot product takes four bytes on each side"));
        }
        let [left, right] = [0, 1].map(|side| b.bitcast(args[side], Type::I32));
        let mut sum = b.word(0);
        for byte in 0..4 {
            let [x, y] = [(left, signed[0]), (right, signed[1])].map(|(word, signed)| {
                let top = b.shl(word, 24 - 8 * byte);
                if signed { b.ashr(top, 24) } else { b.lshr(top, 24) }
            });
            let product = b.mul(x, y);
            sum = b.add(sum, product);
        }
        let add = if signed == [false; 2] { Std::u_add_sat } else { Std::s_add_sat };
        Ok(args.get(2).map_or(sum, |&accumulator| b.spirv(Type::I32, add, &[sum, accumulator])))
    })
}
