//! Asks the device for IEEE 754 arithmetic, as far as devices commonly have it.
//!
//! Unless an execution mode says otherwise, Vulkan may round either way and may assume that there
//! are no infinities, NaNs or negative zeros. OpenCL promises all of them.

use rspirv::spirv::ExecutionMode::{RoundingModeRTE, RoundingModeRTZ, SignedZeroInfNanPreserve};

use crate::Feature;
use crate::ir::{Cast, Function, Module, Op, Opcode, Type};
use crate::profile::Profile;

/// Gives each kernel the modes for each width that `functions` compute in.
pub fn request(module: &mut Module<'_>, profile: &Profile<'_>, functions: &[Function], kernels: &[Function]) {
    if !profile.has(Feature::FloatControls) {
        return;
    }
    for width in widths(module, functions) {
        for &kernel in kernels {
            let Some(entry_point) = &mut module[kernel].entry_point else { continue };
            let rounds_otherwise = entry_point.modes.contains(&(RoundingModeRTZ, vec![width]));
            for mode in [SignedZeroInfNanPreserve, RoundingModeRTE].map(|mode| (mode, vec![width])) {
                if !(entry_point.modes.contains(&mode) || (mode.0 == RoundingModeRTE && rounds_otherwise)) {
                    entry_point.modes.push(mode);
                }
            }
        }
    }
}

fn widths(module: &Module<'_>, functions: &[Function]) -> impl Iterator<Item = u32> + use<> {
    let (mut half, mut single, mut double) = (false, false, false);
    for inst in functions.iter().flat_map(|&function| module.insts(function)) {
        let computed = match module[inst].op {
            Op::Binary { left, .. } | Op::Compare { left, .. } | Op::Negate(left) => left,
            Op::Cast { op: Cast::FpTrunc | Cast::FpExt | Cast::SiToFp | Cast::UiToFp, .. } => inst,
            Op::Spirv(spirv) if matches!(spirv.opcode, Opcode::OpenCl(op) if op as u32 <= LAST_FLOAT_FUNCTION) => inst,
            _ => continue,
        };
        match module.types.scalar(module.ty(computed)) {
            // Functions of halves are computed in floats.
            Type::F16 => (half, single) = (true, true),
            Type::F32 => single = true,
            Type::F64 => double = true,
            _ => {}
        }
    }
    [(half, 16), (single, 32), (double, 64)].into_iter().filter_map(|(is_used, width)| is_used.then_some(width))
}

/// `OpenCL.std` numbers its math, common and geometric functions first.
const LAST_FLOAT_FUNCTION: u32 = rspirv::spirv::OpenclStd100Op::fast_normalize as u32;
