//! Gives float functions and division OpenCL's precision on Vulkan.
//!
//! `GLSL.std.450` lacks many of OpenCL's functions, is far looser on the rest, and leaves their edges
//! undefined. So each `OpenCL.std` instruction in [`table`] becomes calls to a routine of `mathlib/`,
//! or, where the program asks for speed, the device's own instruction. Shaders always ask for speed.
//!
//! The few functions that are exact on every device are left to [`super::builtins`].

mod controls;
mod division;
mod formula;
pub mod fusion;
mod library;
mod routine;
pub mod special_values;
mod table;

use rspirv::spirv::OpenclStd100Op as Cl;

use self::library::Routines;
use crate::config::native;
use crate::config::options::FloatWidth;
use crate::config::profile::Profile;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Binary, Builder, Edit, Flags, Module, Op, Opcode, Operand, Type, Value};

pub fn lower(module: &mut Module<'_>, profile: &Profile<'_>) -> Result<()> {
    let mut functions = module.definitions();
    let all_fast = profile.options.fast_math || !functions.iter().any(|&function| module.is_kernel(function));
    let keeps_subnormals = profile.options.vulkan.denorm_preserve.contains(&FloatWidth::Single);
    controls::request(module, profile, &functions)?;
    functions.retain(|&function| module.insts(function).any(|inst| is_math(module.op(inst))));
    let mut routines = Routines::default();
    for function in functions {
        module.edit(function, |b, inst| {
            let is_fast = all_fast || b[inst].flags.contains(Flags::APPROXIMATE);
            let result = match b.op(inst) {
                Op::Binary { op: op @ (Binary::FDiv | Binary::FRem), left, right } if !is_fast => {
                    division::lower(b, &mut routines, inst, op, [left, right], keeps_subnormals)
                }
                Op::Spirv(spirv) => match spirv.opcode {
                    Opcode::OpenCl(op) => function_call(b, &mut routines, inst, op, spirv.operands, is_fast, profile)?,
                    _ => inst,
                },
                _ => inst,
            };
            Ok(Edit::Replace(result))
        })?;
    }
    routines.define(module)
}

fn is_math(op: Op<'_>) -> bool {
    match op {
        Op::Binary { op, .. } => matches!(op, Binary::FDiv | Binary::FRem),
        Op::Spirv(spirv) => matches!(spirv.opcode, Opcode::OpenCl(op) if table::find(op).is_some()),
        _ => false,
    }
}

/// One use of a math function.
struct Site<'s> {
    /// The result's type.
    ty: Type,
    args: &'s [Value],
    /// Where the second result goes, and its type.
    second: Option<(Value, Type)>,
    flags: Flags,
}

fn function_call(
    b: &mut Builder<'_, '_>,
    routines: &mut Routines,
    inst: Value,
    op: Cl,
    operands: &[Operand<'_>],
    is_fast: bool,
    profile: &Profile<'_>,
) -> Result<Value> {
    let Some(row) = table::find(op) else { return Ok(inst) };
    let mut args = Vec::new();
    let mut second = None;
    for &operand in operands {
        match operand {
            Operand::Value(value) => args.push(value),
            Operand::Pointer { pointer, pointee } => second = Some((pointer, pointee)),
            _ => {}
        }
    }
    let site = Site { ty: b.ty(inst), args: &args, second, flags: b[inst].flags };
    let refusal = |message: String| Fault::new(Code::UnsupportedBuiltin, message).at(b.place);
    let Some(format) = row.format_of(b, &site) else {
        return Err(refusal(format!("`{op:?}` does not take these arguments")));
    };
    let options = profile.options;
    let has_fma = || {
        let feature = format!("shaderFmaFloat{}", b.types.bits(format));
        options.vulkan.device.as_ref().is_none_or(|device| device.features.contains(&feature))
    };
    if op == Cl::fma && options.spirv.enables("SPV_KHR_fma") && has_fma() {
        return Ok(b.spirv(site.ty, rspirv::spirv::Op::FmaKHR, &args));
    }
    let natives = &options.vulkan.native_builtins;
    let is_native =
        (format == Type::F32 || op == Cl::fma) && !natives.is_empty() && native::has(natives, &format!("{op:?}"));
    let is_fast = is_fast || is_native;
    let formula = row.formula.filter(|formula| format != Type::F64 || formula.takes_double());
    match (formula, row.routine(format)) {
        (Some(formula), _) if is_fast || row.routine(Type::F32).is_none() => Ok(formula.build(b, &site)),
        (_, Some("rsqrt")) if format != Type::F64 && !options.vulkan.denorm_preserve.contains(&FloatWidth::Single) => {
            Ok(routine::call(b, routines, "rsqrt_flushing", row.shape, &site))
        }
        (_, Some(name)) => Ok(routine::call(b, routines, name, row.shape, &site)),
        _ => Err(refusal(format!("OpenCL has no `{op:?}` of `double`")).help("use the function without the prefix")),
    }
}
