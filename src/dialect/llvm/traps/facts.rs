//! The flow of a function as if no trap fired, stated for [`Slice`].

use super::callee;
use crate::ir::Effects;
use crate::ir::flow::Paths;
use crate::ir::{Cast, Function, GlobalKind, Module, Op, Opcode, Set, Space, Value};
use crate::rules::legalize::traps::Slice;

/// `rejoining` are the functions that a trapped thread goes through, and `phi_accesses` stand for phis.
pub fn state(
    paths: &Paths,
    module: &Module<'_>,
    rejoining: &Set<Function>,
    phi_accesses: &Set<Value>,
    rules: &mut Slice,
) {
    let blocks = &paths.flow.blocks;
    rules.frontier.extend(paths.frontiers());
    rules.controls.extend(paths.controls());
    for (node, &block) in blocks.iter().enumerate().filter(|&(node, _)| paths.returns(node)) {
        rules.successor.extend(paths.graph.successors[node].iter().map(|&next| (block, blocks[next])));
        let is_check = paths.flow.graph.successors[node].iter().any(|&next| !paths.returns(next));
        rules.checks.extend(is_check.then_some((block,)));
        for &inst in &module[block].insts {
            let op = module.op(inst);
            rules.stands_in.push((inst, block));
            match (op, callee(module, inst).filter(|callee| rejoining.contains(callee))) {
                (Op::Branch { condition: value, .. } | Op::Switch(&crate::ir::Switch { value, .. }), _) => {
                    rules.branches_on.push((block, value));
                }
                (Op::Call(call), Some(callee)) => {
                    rules.barrier.push((inst,));
                    rules.hazard.push((inst,));
                    rules.calls_into.push((block, module[callee].blocks[0]));
                    rules.feeds.extend(call.args.iter().copied().zip(module[callee].params.iter().copied()));
                }
                _ if op.effects().contains(Effects::WAITS) => {
                    rules.barrier.push((inst,));
                    op.for_each_operand(|operand| rules.barrier_operand.push((inst, operand)));
                }
                _ if op.is_terminator() => {}
                _ if !phi_accesses.contains(&inst) && is_hazard(module, op) => rules.hazard.push((inst,)),
                _ => op.for_each_operand(|operand| {
                    rules.feeds.extend((!module[operand].is_constant).then_some((operand, inst)))
                }),
            }
        }
    }
}

fn is_hazard(module: &Module<'_>, op: Op<'_>) -> bool {
    match op {
        Op::Load { pointer, .. } => !is_shared_variable(module, pointer),
        Op::Binary { right, .. } if module.as_signed(right).is_some_and(|divisor| divisor > 0) => false,
        // Only a barrier is known to be safe among the core instructions.
        Op::Spirv(spirv) if !matches!(spirv.opcode, Opcode::OpenCl(_)) => true,
        op => op.effects().intersects(Effects::READS | Effects::WRITES | Effects::PARTIAL),
    }
}

/// Whether `pointer` is a fixed place in a variable that holds the same for the whole group.
fn is_shared_variable(module: &Module<'_>, mut pointer: Value) -> bool {
    loop {
        pointer = match module.op(pointer) {
            Op::Address { base, offset } if offset.terms.is_empty() => base,
            Op::Cast { op: Cast::AddrSpace, value } => value,
            Op::Global(global) => {
                let space = module.types.space(module.ty(pointer));
                return space == Some(Space::WORKGROUP) || module[global].kind == GlobalKind::Constant;
            }
            _ => return false,
        }
    }
}
