//! Refuses a module in which [`crate::rules::vulkan::ordering`] finds that relaxed atomics will not do.

use rspirv::spirv::{Op as Core, Scope};

use super::{arguments, semantics, shared};
use crate::config::profile::Profile;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Module, ORDERS, Op, Opcode, Set, Spirv, Value};
use crate::rules::vulkan::ordering::Ordering;

pub fn check(module: &mut Module<'_>, profile: &Profile<'_>) -> Result<()> {
    let mut rules = Ordering::default();
    state_accesses(module, &mut rules);
    if !rules.atomic_access.is_empty() {
        let functions = module.definitions().into_iter();
        functions.flat_map(|function| module.insts(function)).for_each(|inst| state_uses(module, inst, &mut rules));
    }
    rules.run();
    profile.report(module, &rules);

    let Some(&(site,)) = rules.needs_order.iter().min() else { return Ok(()) };
    let fault = Fault::new(Code::MissingFeature, "WebGPU has only relaxed atomics, and this order can be observed");
    Err(fault.at(module[site].place).help("make it relaxed, or hand data over at a barrier or between launches"))
}

fn state_accesses(module: &Module<'_>, rules: &mut Ordering) {
    let mut read = Set::default();
    let mut written = Set::default();
    let is_for_device = |scope: Value| module.as_bits(scope) == Some(Scope::Device as u64);
    let mut previous = None;
    for inst in module.definitions().into_iter().flat_map(|function| module.insts(function)) {
        let before = previous.take();
        match module.op(inst) {
            Op::Load { pointer, access } if access.volatile => {
                rules.learns.extend(shared(module, pointer).map(|variable| (inst, variable)));
            }
            Op::Load { pointer, .. } => read.extend(shared(module, pointer)),
            Op::Store { pointer, .. } => written.extend(shared(module, pointer)),
            Op::Spirv(spirv @ &Spirv { opcode: Opcode::Core(op), .. }) => match (op, &arguments(spirv)[..]) {
                (Core::MemoryBarrier, &[scope, _]) | (Core::ControlBarrier, &[_, scope, _]) => {
                    let rows = if op == Core::MemoryBarrier { &mut rules.fence } else { &mut rules.fencing_barrier };
                    rows.push((inst, is_for_device(scope)));
                    rules.adjoins.extend(before.into_iter().flat_map(|before| [(before, inst), (inst, before)]));
                    previous = Some(inst);
                }
                (_, &[pointer, _, order, ..])
                    if spirv.opcode.is_atomic()
                        && let Some(variable) = shared(module, pointer) =>
                {
                    let is_load = op == Core::AtomicLoad;
                    rules.orders.extend(semantics(module, order).intersects(ORDERS).then_some((inst, is_load)));
                    rules.atomic_access.push((inst, variable));
                    written.extend((!is_load).then_some(variable));
                }
                _ => {}
            },
            _ => {}
        }
    }
    rules.plainly_read.extend(read.into_iter().map(|variable| (variable,)));
    rules.threads_write.extend(written.into_iter().map(|variable| (variable,)));
}

fn state_uses(module: &Module<'_>, inst: Value, rules: &mut Ordering) {
    let op = module.op(inst);
    op.for_each_operand(|operand| rules.depends_on.extend((!module[operand].is_constant).then_some((inst, operand))));
    rules.must_stay.extend(op.must_stay().then_some((inst,)));
    match op {
        Op::Spirv(spirv) if spirv.opcode == Core::AtomicCompareExchange.into() => {
            let expected = arguments(spirv).pop().filter(|&expected| matches!(module.op(expected), Op::Phi(_)));
            rules.expects_phi.extend(expected.map(|phi| (inst, phi)));
        }
        Op::Branch { condition, .. } if let Op::Compare { left, right, .. } = module.op(condition) => {
            rules.compares_to_branch.push((inst, left, right));
        }
        _ => {}
    }
}
