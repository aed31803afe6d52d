//! A kernel's values and branches, stated for [`Uniformity`].

use rspirv::spirv::{BuiltIn, Op::ControlBarrier, Scope};

use super::operations::Site;
use super::order::Nest;
use crate::ir::flow::{Dominators, Flow, Paths};
use crate::ir::{Effects, Function, Module, Op, Operand, Set, Space, Switch, Value};
use crate::rules::legalize::uniformity::{Meeting, Uniformity};

pub fn state(module: &Module<'_>, kernel: Function, rules: &mut Uniformity) {
    let paths = Paths::new(module, kernel, &Set::default());
    let blocks = &paths.flow.blocks;
    let nest = Nest::new(&paths.flow);
    rules.controls.extend(paths.controls());
    if !rules.has_subgroups.is_empty() {
        state_sequence(module, kernel, &paths.flow, rules);
    }
    rules.lacks_order.extend((!nest.is_reducible || module.stack_bytes.is_some()).then_some((kernel,)));
    for (&param, attributes) in module[kernel].params.iter().zip(module[kernel].attributes.params) {
        rules.varying.extend((attributes.has("byval") && !attributes.has("readonly")).then_some((param,)));
    }
    for (node, &block) in blocks.iter().enumerate() {
        rules.divergent.extend((!paths.returns(node)).then_some((block,)));
        let meetings_before = rules.meets_at.len();
        for &inst in &module[block].insts {
            let op = module.op(inst);
            rules.stands_in.push((inst, block));
            rules.varying.extend(varies(module, op).then_some((inst,)));
            op.for_each_operand(|operand| match module.op(operand) {
                Op::Global(global) if is_threads_own(module, operand) || !module[global].thread_local.is_empty() => {
                    rules.varying.push((inst,));
                }
                _ => rules.feeds.extend((!module[operand].is_constant).then_some((operand, inst))),
            });
            match (op, Site::of(module, inst)) {
                (_, Some(site)) => {
                    rules.meets_at.push((kernel, inst, block, site.meeting));
                    rules.in_step.extend((site.meeting != Meeting::Barrier && site.mask.is_none()).then_some((inst,)));
                }
                (Op::Branch { condition: value, .. } | Op::Switch(&Switch { value, .. }), _) => {
                    rules.branches_on.push((block, value));
                }
                (Op::Phi(arms), _) => rules.chosen_by.extend(arms.iter().map(|arm| (inst, arm.0))),
                _ if is_barrier(module, inst) => rules.meets_at.push((kernel, inst, block, Meeting::Barrier)),
                _ if op.effects().contains(Effects::WAITS) => rules.needs_whole_group.push((kernel, inst)),
                _ => {}
            }
        }
        if rules.meets_at.len() > meetings_before {
            rules.in_loop.extend(nest.headers(node).map(|header| (block, blocks[header])));
        }
    }
}

fn state_sequence(module: &Module<'_>, kernel: Function, flow: &Flow, rules: &mut Uniformity) {
    let dominators = Dominators::new(&flow.graph);
    for meeting in [Meeting::Sync, Meeting::Shuffle, Meeting::Ballot] {
        let is_one =
            |&inst: &Value| Site::of(module, inst).is_some_and(|it| it.meeting == meeting && it.mask.is_some());
        let mut last = vec![flow.blocks[0]; flow.blocks.len()];
        for &node in &dominators.order[1..] {
            let block = flow.blocks[node];
            last[node] = last[dominators.parent(node).unwrap_or(0)];
            if module[block].insts.iter().any(is_one) {
                rules.meets_after.push((kernel, block, meeting, std::mem::replace(&mut last[node], block)));
            }
        }
    }
}

/// Whether `inst` is SPIR-V's own barrier of a work-group.
pub fn is_barrier(module: &Module<'_>, inst: Value) -> bool {
    matches!(module.op(inst), Op::Spirv(spirv) if spirv.opcode == ControlBarrier.into()
        && matches!(spirv.operands[0], Operand::Value(scope) if module.as_bits(scope) == Some(Scope::Workgroup as u64)))
}

fn is_threads_own(module: &Module<'_>, address: Value) -> bool {
    matches!(module.types.space(module.ty(address)), Some(Space(5) | Space::INPUT))
}

/// Whether the result may differ between threads whatever the operands are. A plain load cannot: it would be a race.
fn varies(module: &Module<'_>, op: Op<'_>) -> bool {
    use BuiltIn::{
        EnqueuedWorkgroupSize, GlobalOffset, GlobalSize, NumWorkgroups, WorkDim, WorkgroupId, WorkgroupSize,
    };
    match op {
        Op::BuiltIn(variable) => !matches!(
            variable,
            EnqueuedWorkgroupSize | GlobalOffset | GlobalSize | NumWorkgroups | WorkDim | WorkgroupId | WorkgroupSize
        ),
        Op::Load { access, .. } => access.volatile || access.atomic.is_some(),
        Op::Alloca { .. } => true,
        Op::Freeze(value) => module.is_undefined(value),
        _ => op.effects().intersects(Effects::READS | Effects::WRITES | Effects::CONVERGENT),
    }
}
