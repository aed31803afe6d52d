//! In a shader that runs for each sample, Vulkan's mask has that sample's bit alone, and `SV_Coverage` has the pixel's.

use super::analysis::Analysis;
use crate::diagnostic::{Code, Fault, Result};
use crate::dialect::direct3d::shader::pixel;
use crate::ir::{Binary, Module, Op, Value};

/// Lets through only the two ways to take the sample's own bit.
pub fn refuse_other_samples(module: &Module<'_>, analysis: &Analysis) -> Result<()> {
    let is_call = |value: Value, name: &str| analysis.calls.get(&value).is_some_and(|(_, call)| call.name == name);
    if !pixel::is_per_sample(module) || !analysis.calls.keys().any(|&inst| is_call(inst, "Coverage")) {
        return Ok(());
    }
    let operands = |value: Value, wanted: Binary| match module.op(value) {
        Op::Binary { op, left, right } if op == wanted => Some((left, right)),
        _ => None,
    };
    // DXC wraps the amount of each shift.
    let is_index = |amount: Value| {
        let wrapped = operands(amount, Binary::And).filter(|it| module.as_bits(it.1) == Some(31));
        is_call(wrapped.map_or(amount, |it| it.0), "SampleIndex")
    };
    let is_one = |value: Value| module.as_bits(value) == Some(1);
    let is_own_bit = |value: Value| operands(value, Binary::Shl).is_some_and(|(one, by)| is_one(one) && is_index(by));
    let is_shifted = |value: Value| {
        operands(value, Binary::LShr).is_some_and(|(mask, by)| is_call(mask, "Coverage") && is_index(by))
    };
    for inst in module.definitions().into_iter().flat_map(|function| module.insts(function)) {
        let masks = operands(inst, Binary::And);
        let mut sees_others = false;
        module.op(inst).for_each_operand(|operand| {
            sees_others |= if is_shifted(operand) {
                !masks.is_some_and(|(_, mask)| is_one(mask))
            } else {
                is_call(operand, "Coverage")
                    && !is_shifted(inst)
                    && !masks.is_some_and(|(a, b)| is_own_bit(a) || is_own_bit(b))
            };
        });
        if sees_others {
            let fault =
                Fault::new(Code::UnsupportedShader, "a shader that runs for each sample reads all of `SV_Coverage`");
            let help = "Vulkan does not tell which other samples are covered: take `coverage & (1 << index)` with `SV_SampleIndex`, or run for each pixel";
            return Err(fault.at(module[inst].place).help(help));
        }
    }
    Ok(())
}
