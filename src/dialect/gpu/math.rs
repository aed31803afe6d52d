//! The float functions of both vendors, under one name each: OpenCL's where it has the function, and else CUDA's.

use rspirv::spirv::FPRoundingMode::{self, RTE};
use rspirv::spirv::OpenclStd100Op as Std;

use super::routines;
use crate::dialect::builtin::{Builtin, Declaration, builtin, call_named, instruction, library, relationals};
use crate::ir::conversion::Conversion;
use crate::ir::{Access, Binary, Builder, Op, Predicate, Type, Value};

pub fn find(declaration: &Declaration<'_>, name: &str) -> Option<Builtin> {
    match name {
        "nearbyint" => instruction("F(F)", Std::rint),
        "scalbn" => library::find(declaration, "ldexp"),
        "powi" => library::find(declaration, "pown"),
        "isnan" | "isinf" | "isfinite" | "isnormal" | "signbit" => relationals::find(declaration, name),
        "saturate" => builtin("F(F)", |b, args, _| saturate(b, args[0])),
        "rcbrt" => builtin("F(F)", |b, args, ty| {
            let root = b.spirv(ty, Std::cbrt, args);
            reciprocal(b, root)
        }),
        "norm3d" | "norm4d" => builtin("F(F, F, F) | F(F, F, F, F)", |b, args, _| norm(b, args)),
        "rhypot" | "rnorm3d" | "rnorm4d" => builtin("F(F, F) | F(F, F, F) | F(F, F, F, F)", |b, args, _| {
            let length = norm(b, args);
            reciprocal(b, length)
        }),
        "erfcx" | "erfinv" | "erfcinv" | "normcdf" | "normcdfinv" => {
            let name = name.to_owned();
            builtin("T(T) for float double", move |b, args, ty| routines::call(b, &name, ty, args))
        }
        "j0" | "j1" | "y0" | "y1" | "i0" | "i1" => {
            let (kind, order) = (format!("{}n", &name[..1]), u32::from(name.ends_with('1')));
            builtin("T(T) for float double", move |b, args, ty| {
                let order = b.word(order);
                routines::call(b, &kind, ty, &[order, args[0]])
            })
        }
        "jn" | "yn" => {
            let name = name.to_owned();
            builtin("T(i32, T) for float double", move |b, args, ty| routines::call(b, &name, ty, args))
        }
        _ => library::find(declaration, name),
    }
}

/// An arithmetic `operation` that rounds correctly, and is never fused with another.
pub fn rounded(operation: &str, mode: FPRoundingMode) -> Option<Builtin> {
    let (signatures, plain) = match operation {
        "add" => ("T(T, T) for float double", Some(Binary::FAdd)),
        "sub" => ("T(T, T) for float double", Some(Binary::FSub)),
        "mul" => ("T(T, T) for float double", Some(Binary::FMul)),
        "div" => ("T(T, T) for float double", None),
        "fma" if mode == RTE => return instruction("F(F, F, F)", Std::fma),
        "fma" => ("T(T, T, T) for float double", None),
        "rcp" | "sqrt" => ("T(T) for float double", None),
        "rsqrt" if mode == RTE => ("T(T) for float double", None),
        _ => return None,
    };
    let routine = format!("{operation}_rounded");
    builtin(signatures, move |b, args, ty| match plain.filter(|_| mode == RTE) {
        Some(op) => {
            // The call's own flags, which allow contraction, then go to the `freeze`.
            let result = b.binary(op, args[0], args[1]);
            b.push(ty, Op::Freeze(result))
        }
        None => {
            let mode = b.word(mode as u32);
            routines::call(b, &routine, ty, &[args, &[mode]].concat())
        }
    })
}

/// To an integer, saturating. `to_whole` makes the float whole.
pub fn to_integer(b: &mut Builder<'_, '_>, value: Value, to_whole: Std, is_signed: bool, ty: Type) -> Value {
    let whole = b.spirv(b.ty(value), to_whole, &[value]);
    call_named(b, if is_signed { "llvm.fptosi.sat" } else { "llvm.fptoui.sat" }, ty, &[whole])
}

/// To a float, from another or from an integer.
pub fn to_float(b: &mut Builder<'_, '_>, value: Value, mode: FPRoundingMode, from_signed: bool, ty: Type) -> Value {
    Conversion { from_signed, rounding: Some(mode), ..Conversion::default() }.apply(b, value, ty)
}

pub fn reciprocal(b: &mut Builder<'_, '_>, value: Value) -> Value {
    let one = b.module.float(b.module.ty(value), 1.0);
    b.binary(Binary::FDiv, one, value)
}

/// Clamps to the range from 0 to 1, where NaN gives 0.
pub fn saturate(b: &mut Builder<'_, '_>, value: Value) -> Value {
    let [zero, one] = [0.0, 1.0].map(|number| b.module.float(b.module.ty(value), number));
    let is_positive = b.compare(Predicate::FOgt, value, zero);
    let is_small = b.compare(Predicate::FOlt, value, one);
    let capped = b.select(is_small, value, one);
    b.select(is_positive, capped, zero)
}

fn norm(b: &mut Builder<'_, '_>, parts: &[Value]) -> Value {
    parts[1..].iter().fold(parts[0], |length, &part| b.spirv(b.ty(part), Std::hypot, &[length, part]))
}

pub fn store(b: &mut Builder<'_, '_>, pointer: Value, value: Value) {
    b.store(pointer, value, Access::aligned(b.types.align(b.ty(value))));
}
