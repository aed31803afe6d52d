//! The functions of `OpenCL.std`: math, integer, common and geometric functions, shuffles, vector
//! loads and stores, and `printf`. Most have the name of their instruction.

use rspirv::grammar::{ExtInstOp, OPENCL_STD_100_INSTRUCTION_TABLE};
use rspirv::spirv::FPRoundingMode;
use rspirv::spirv::OpenclStd100Op::{self as Std, *};

use super::{Builtin, Declaration, access, builtin, instruction, literal};
use crate::diagnostic::Result;
use crate::diagnostic::unsupported;
use crate::ir::conversion::rounding_mode;
use crate::ir::{Builder, Operand, Space, Type, Value};

pub fn find(declaration: &Declaration<'_>, name: &str) -> Option<Builtin> {
    if name.starts_with("vload") || name.starts_with("vstore") {
        return vector_access(name);
    }
    let name = match name {
        "clamp" if declaration.takes_float => "fclamp",
        "min" if declaration.takes_float => "fmin_common",
        "max" if declaration.takes_float => "fmax_common",
        _ => name,
    };
    let prefix = if declaration.is_unsigned(0) { "u_" } else { "s_" };
    let is_named = |known: &str| known == name || known.strip_prefix(prefix) == Some(name);
    let entry = OPENCL_STD_100_INSTRUCTION_TABLE.iter().find(|entry| is_named(entry.opname))?;
    let ExtInstOp::OpenclStd100(op) = entry.opcode else { return None };
    let operands = entry.operands.len();
    match op {
        fract | modf | sincos => second_result("F(F, ptr)", op, None),
        frexp | lgamma_r => second_result("F(F, ptr)", op, Some(Type::I32)),
        remquo => second_result("F(F, F, ptr)", op, Some(Type::I32)),
        ilogb => instruction("splat_i32(F)", op),
        ldexp | pown | rootn => instruction("F(F, splat_i32)", op),
        nan => instruction_if("F(ints)", op, |widths, _| widths[0] == widths[1]),
        length | fast_length => instruction_if("element(F)", op, |_, lanes| lanes <= 4),
        distance | fast_distance => instruction_if("element(F, F)", op, |_, lanes| lanes <= 4),
        normalize | fast_normalize => instruction_if("F(F)", op, |_, lanes| lanes <= 4),
        cross => instruction_if("F(F, F)", op, |_, lanes| matches!(lanes, 3 | 4)),
        s_upsample | u_upsample => {
            instruction_if("ints(I, I)", op, |widths, _| widths[0] == 2 * widths[1] && widths[0] <= 64)
        }
        s_mul24 | u_mul24 => instruction_if("I(splat, splat)", op, |widths, _| widths[0] == 32),
        s_mad24 | u_mad24 => instruction_if("I(splat, splat, splat)", op, |widths, _| widths[0] == 32),
        bitselect => instruction("N(N, N, N)", op),
        select => instruction_if("N(N, N, ints)", op, |widths, _| widths[0] == widths[1]),
        shuffle | shuffle2 => shuffles(op),
        printf => builtin("i32(ptr, ..)", |b, args, result| {
            let operand = |&arg: &Value| if b.types.is_pointer(b.ty(arg)) { access(arg, Type::I8) } else { arg.into() };
            let operands: Vec<Operand<'_>> = args.iter().map(operand).collect();
            b.spirv(result, printf, &operands)
        }),
        prefetch => {
            let element = declaration.pointee.unwrap_or(Type::I8);
            builtin("void(ptr, int)", move |b, args, _| {
                // Only numbers can be fetched ahead, and fetching too little changes nothing.
                let element = if b.types.is_pointer(element) { Type::I8 } else { element };
                let count = as_size(b, args[1]);
                b.spirv(Type::VOID, prefetch, &[access(args[0], element), count])
            })
        }
        _ if op <= fast_normalize => {
            instruction(["F(splat)", "F(splat, splat)", "F(splat, splat, splat)"].get(operands - 1)?, op)
        }
        _ => instruction(["I(splat)", "I(splat, splat)", "I(splat, splat, splat)"].get(operands - 1)?, op),
    }
}

/// One instruction, if it has the lane widths of the result and of the last argument, and so many lanes in that.
fn instruction_if(signatures: &'static str, op: Std, has: fn([u64; 2], u32) -> bool) -> Option<Builtin> {
    builtin(signatures, move |b, args, result| {
        let last = b.ty(args[args.len() - 1]);
        if !has([result, last].map(|ty| b.types.bits(b.types.scalar(ty))), b.types.lanes(last).unwrap_or(1)) {
            return Err(unsupported(b, format!("`{op:?}` does not exist for these types")));
        }
        Ok(b.spirv(result, op, args))
    })
}

/// An offset or a count as a `size_t`.
fn as_size<'a>(b: &mut Builder<'_, 'a>, number: Value) -> Operand<'a> {
    let size = b.types.index_type(Space::GLOBAL);
    b.zext_or_trunc(number, size).into()
}

/// A function that stores a second result, of `element` or of its own type, through its last argument.
fn second_result(signatures: &'static str, op: Std, element: Option<Type>) -> Option<Builtin> {
    builtin(signatures, move |b, args, result| {
        let second = element.map_or(result, |element| b.types.like(result, element));
        let mut operands: Vec<Operand<'_>> = args.iter().map(|&arg| arg.into()).collect();
        operands[args.len() - 1] = access(args[args.len() - 1], second);
        b.spirv(result, op, &operands)
    })
}

fn shuffles(op: Std) -> Option<Builtin> {
    builtin(if op == shuffle { "N(data, ints)" } else { "N(data, data, ints)" }, move |b, args, result| {
        let source = b.ty(args[0]);
        let has_lanes = |ty| b.types.lanes(ty).is_some_and(u32::is_power_of_two);
        let agree = b.types.scalar(source) == b.types.scalar(result) && b.ty(args[args.len() - 2]) == source;
        let agree = agree && b.types.bits(b.ty(args[args.len() - 1])) == b.types.bits(result);
        if !(agree && has_lanes(source) && has_lanes(result)) {
            return Err(unsupported(b, "a shuffle takes vectors of one element type, in 2, 4, 8 or 16 lanes"));
        }
        Ok(b.spirv(result, op, args))
    })
}

/// `vload4`, `vstorea_half2_rtz`, and the instructions' own names, whose calls end in the literals.
fn vector_access(name: &str) -> Option<Builtin> {
    let suffixed = name.rsplit_once('_').and_then(|(name, suffix)| Some((name, Some(rounding_mode(suffix)? as u32))));
    let (name, mode) = suffixed.unwrap_or((name, None));
    let (for_scalars, for_vectors) =
        match name.trim_end_matches("_r").trim_end_matches(|c| matches!(c, '0'..='9' | 'n')) {
            "vload" => (vloadn, vloadn),
            "vload_half" => (vload_half, vload_halfn),
            "vloada_half" => (vload_half, vloada_halfn),
            "vstore" => (vstoren, vstoren),
            "vstore_half" => (vstore_half, vstore_halfn),
            "vstorea_half" => (vstore_half, vstorea_halfn),
            _ => return None,
        };
    let is_half = for_scalars != for_vectors;
    let choose = move |b: &Builder<'_, '_>, ty: Type| match b.types.lanes(ty) {
        Some(_) => Ok((for_vectors, if is_half { Type::F16 } else { b.types.scalar(ty) })),
        None if is_half => Ok((for_scalars, Type::F16)),
        None => Err(unsupported(b, "`vloadn` and `vstoren` take vectors")),
    };
    if name.starts_with("vload") {
        return builtin(
            if is_half { "F(int, ptr) | F(int, ptr, i32)" } else { "N(int, ptr) | N(int, ptr, i32)" },
            move |b, args, result| -> Result<Value> {
                let (op, element) = choose(b, result)?;
                let mut operands = vec![as_size(b, args[0]), access(args[1], element)];
                operands.extend(b.types.lanes(result).map(Operand::Literal));
                Ok(b.spirv(result, op, &operands))
            },
        );
    }
    builtin(
        if is_half { "void(F, int, ptr) | void(F, int, ptr, i32)" } else { "void(N, int, ptr)" },
        move |b, args, _| -> Result<Value> {
            let (op, element) = choose(b, b.ty(args[0]))?;
            if is_half && b.types.scalar(b.ty(args[0])) == Type::F16 {
                return Err(unsupported(b, "`vstore_half` takes floats or doubles"));
            }
            let mode = args.get(3).map(|&mode| literal(b, mode, "a rounding mode")).transpose()?.or(mode);
            if mode.is_some_and(|mode| FPRoundingMode::from_u32(mode).is_none()) {
                return Err(unsupported(b, "there is no such rounding mode"));
            }
            let op = match op {
                _ if mode.is_none() => op,
                vstore_half => vstore_half_r,
                vstore_halfn => vstore_halfn_r,
                _ => vstorea_halfn_r,
            };
            let mut operands = vec![args[0].into(), as_size(b, args[1]), access(args[2], element)];
            operands.extend(mode.map(Operand::Literal));
            Ok(b.spirv(Type::VOID, op, &operands))
        },
    )
}
