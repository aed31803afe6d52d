//! Asks the device for IEEE 754 arithmetic, as [`crate::rules::vulkan::float_modes`] decides.

use rspirv::spirv::ExecutionMode;
use rspirv::spirv::OpenclStd100Op::{vload_half, vload_halfn, vloada_halfn};

use crate::config::options::{Feature, FloatWidth};
use crate::config::profile::Profile;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Cast, Flags, Function, Module, Op, Opcode, Operand, Type, Value};
use crate::rules::vulkan::float_modes::FloatModes;

/// Gives each entry point its modes, for the widths that `functions` compute in.
pub fn request(module: &mut Module<'_>, profile: &Profile<'_>, functions: &[Function]) -> Result<()> {
    let kept = &profile.options.vulkan.denorm_preserve;
    if !profile.has(Feature::FloatControls) {
        let message = "subnormals cannot be kept on a device without float controls";
        return if kept.is_empty() { Ok(()) } else { Err(Fault::new(Code::MissingFeature, message)) };
    }
    let mut widths = widths(module, functions);
    // `vload_half` then leaves its conversion to the device.
    let loads_halves = |inst| matches!(module.op(inst), Op::Spirv(it) if matches!(it.opcode, Opcode::OpenCl(vload_half | vload_halfn | vloada_halfn)));
    if kept.contains(&FloatWidth::Half) && functions.iter().any(|&function| module.insts(function).any(loads_halves)) {
        widths.retain(|width| width.0 != 16);
        widths.push((16, true));
    }
    if widths.is_empty() {
        return Ok(());
    }
    let mut rules = FloatModes::default();
    let special = widths.iter().filter(|_| !profile.target.has_special_values);
    rules.unavailable.extend(special.map(|width| (ExecutionMode::SignedZeroInfNanPreserve, width.0)));
    let unrounded = profile.options.vulkan.without_rounding_mode.iter();
    rules.unavailable.extend(unrounded.map(|width| (ExecutionMode::RoundingModeRTE, width.bits())));
    rules.computes_in = widths;
    rules.keeps_subnormals.extend(kept.iter().map(|width| (width.bits(),)));
    rules.fast_math.extend(profile.options.fast_math.then_some((true,)));
    for &function in functions {
        let Some(entry_point) = &module[function].entry_point else { continue };
        rules.entry_kind.push((function, module.is_kernel(function)));
        let stated = entry_point.modes.iter().filter_map(|(mode, words)| Some((function, *mode, *words.first()?)));
        rules.stated.extend(stated);
    }
    rules.run();
    profile.report(module, &rules);

    rules.mode.sort_unstable_by_key(|&(function, mode, width)| (function, width, mode));
    for (function, mode, width) in rules.mode {
        let Some(entry_point) = &mut module[function].entry_point else { continue };
        let is_replaced = |old: ExecutionMode| {
            old == mode || (old, mode) == (ExecutionMode::DenormFlushToZero, ExecutionMode::DenormPreserve)
        };
        entry_point.modes.retain(|(old, words)| !(is_replaced(*old) && words[..] == [width]));
        entry_point.modes.push((mode, vec![width]));
    }
    Ok(())
}

/// Each width that is computed in, and whether some operation there may see a NaN, an infinity or a negative zero.
fn widths(module: &Module<'_>, functions: &[Function]) -> Vec<(u32, bool)> {
    const WIDTHS: [FloatWidth; 3] = [FloatWidth::Half, FloatWidth::Single, FloatWidth::Double];
    let mut found = [None; 3];
    for inst in functions.iter().flat_map(|&function| module.insts(function)) {
        let is_strict = !module[inst].flags.contains(Flags::NO_NANS | Flags::NO_INFS | Flags::NO_SIGNED_ZEROS);
        let mut note = |value: Value| {
            let positions = match module.types.scalar(module.ty(value)) {
                // Functions of halves are computed in floats.
                Type::F16 => 0..2,
                Type::F32 => 1..2,
                Type::F64 => 2..3,
                _ => return,
            };
            found[positions].iter_mut().for_each(|known| *known = Some(is_strict).max(*known));
        };
        match module[inst].op {
            Op::Binary { left, .. } | Op::Compare { left, .. } | Op::Negate(left) => note(left),
            Op::Cast { op: Cast::FpTrunc | Cast::FpExt | Cast::SiToFp | Cast::UiToFp, value } => {
                [inst, value].into_iter().for_each(note);
            }
            Op::Spirv(spirv) if is_arithmetic(spirv.opcode) => {
                note(inst);
                if let Some(&Operand::Value(first)) = spirv.operands.first() {
                    note(first);
                }
            }
            _ => {}
        }
    }
    WIDTHS.into_iter().zip(found).filter_map(|(width, is_strict)| Some((width.bits(), is_strict?))).collect()
}

fn is_arithmetic(opcode: Opcode) -> bool {
    use rspirv::spirv::Op::{Dot, FConvert, GroupNonUniformFAdd, GroupNonUniformFMax, IsInf, IsNan};
    match opcode {
        // `OpenCL.std` numbers its math, common and geometric functions first.
        Opcode::OpenCl(op) => op as u32 <= rspirv::spirv::OpenclStd100Op::fast_normalize as u32,
        Opcode::Glsl(_) => true,
        Opcode::Core(op) => {
            matches!(op, Dot | FConvert | IsInf | IsNan) || (GroupNonUniformFAdd..=GroupNonUniformFMax).contains(&op)
        }
        Opcode::Reflection(_) => false,
    }
}
