//! Refuses the uses of `SV_Coverage` that [`crate::rules::legalize::samples`] finds no match for on Vulkan.

use super::analysis::Analysis;
use crate::config::profile::Profile;
use crate::diagnostic::{Code, Fault, Result};
use crate::dialect::direct3d::shader::pixel;
use crate::ir::{Binary, Module, Op, Set, Value};
use crate::rules::legalize::samples::Samples;

pub fn refuse_other_samples(module: &Module<'_>, profile: &Profile<'_>, analysis: &Analysis) -> Result<()> {
    if !pixel::is_per_sample(module) {
        return Ok(());
    }
    let calls_to = |name: &str| analysis.calls.iter().filter(|row| row.1.1.name == name).map(|row| (*row.0,)).collect();
    let mut rules = Samples::default();
    rules.is_coverage = calls_to("Coverage");
    if rules.is_coverage.is_empty() {
        return Ok(());
    }
    rules.is_sample_index = calls_to("SampleIndex");
    let mut operands = Set::<Value>::default();
    for inst in module.definitions().into_iter().flat_map(|function| module.insts(function)) {
        if let Op::Binary { op, left, right } = module.op(inst) {
            match op {
                Binary::And => rules.masks.extend([(inst, left, right), (inst, right, left)]),
                Binary::Shl => rules.shifts_up.push((inst, left, right)),
                Binary::LShr => rules.shifts_down.push((inst, left, right)),
                _ => {}
            }
            operands.extend([left, right]);
        }
        module.op(inst).for_each_operand(|operand| rules.has_operand.push((inst, operand)));
    }
    rules.has_number.extend(operands.into_iter().filter_map(|value| Some((value, module.as_bits(value)?))));
    rules.run();
    profile.report(module, &rules);

    let Some(&(user,)) = rules.sees_other_samples.iter().min() else { return Ok(()) };
    let fault = Fault::new(Code::UnsupportedShader, "a shader that runs for each sample reads all of `SV_Coverage`");
    let help = "Vulkan does not tell which other samples are covered: take `coverage & (1 << index)` with `SV_SampleIndex`, or run for each pixel";
    Err(fault.at(module[user].place).help(help))
}
