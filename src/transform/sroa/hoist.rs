//! Gathers the locals of fixed size at the top of the entry block, where SPIR-V wants them.

use crate::diagnostic::Result;
use crate::ir::flow::Flow;
use crate::ir::{Edit, Function, Module, Op, Set, Type, Value};

/// Moves them, with a constant count made part of the type, and returns them.
pub fn static_allocas(module: &mut Module<'_>, function: Function) -> Result<Vec<Value>> {
    let mut found = Vec::new();
    for (node, &block) in module[function].blocks.iter().enumerate() {
        for &inst in &module[block].insts {
            if let Op::Alloca { count, .. } = module[inst].op
                && count.is_none_or(|count| module.as_bits(count).is_some())
            {
                found.push((node, inst));
            }
        }
    }
    let mut allocas: Vec<Value> = found.iter().map(|&(_, alloca)| alloca).collect();
    for &alloca in &allocas {
        if let Op::Alloca { ty, count: Some(count), align } = module.op(alloca) {
            let length = module.as_bits(count).filter(|&length| length != 1);
            let ty = length.map_or(ty, |length| module.types.array(ty, length));
            module[alloca].op = Op::Alloca { ty, count: None, align };
        }
    }
    let entry = module[function].blocks[0];
    if module[entry].insts.starts_with(&allocas) {
        return Ok(allocas);
    }
    if found.last().is_some_and(|&(node, _)| node != 0) {
        let fresh = fresh_memory(module, function, &found);
        allocas.retain(|alloca| !fresh.contains(alloca));
        module.edit(function, |b, inst| {
            if let Op::Alloca { ty, align, .. } = b.op(inst)
                && fresh.contains(&inst)
            {
                // With a count that is no constant, it goes to the stack.
                let one = b.word(1);
                let count = Some(b.push(Type::I32, Op::Freeze(one)));
                b[inst].op = Op::Alloca { ty, count, align };
            }
            Ok(Edit::Keep)
        })?;
    }
    let Module { functions, blocks, values, .. } = module;
    for &block in &functions[function].blocks {
        blocks[block].insts.retain(|&inst| !matches!(values[inst].op, Op::Alloca { count: None, .. }));
    }
    blocks[entry].insts.splice(..0, allocas.iter().copied());
    Ok(allocas)
}

/// An `alloca` in a loop makes new memory on each turn. One variable can stand for it all only if
/// no address outlives its turn. Returns those of `allocas` where one may.
fn fresh_memory(module: &Module<'_>, function: Function, allocas: &[(usize, Value)]) -> Set<Value> {
    let on_cycle = Flow::new(module, function).graph.on_cycle();
    let may_keep = |callee| module.as_function(callee).is_none_or(|callee| !module[callee].blocks.is_empty());
    // A use comes after its definition, but for a phi's, which keeps its operand anyway.
    let insts = Vec::from_iter(module.insts(function));
    let mut kept = Set::default();
    for &inst in &insts {
        match module.op(inst) {
            Op::Store { value, .. } | Op::AtomicRmw { value, .. } => _ = kept.insert(value),
            Op::Call(call) if may_keep(call.callee) => kept.extend(call.args),
            Op::Phi(arms) => kept.extend(arms.iter().map(|arm| arm.1)),
            _ => {}
        }
    }
    for &inst in insts.iter().rev() {
        let op = module.op(inst);
        if kept.contains(&inst) && !op.has_effect() && !matches!(op, Op::Load { .. } | Op::Compare { .. }) {
            op.for_each_operand(|operand| _ = kept.insert(operand));
        }
    }
    allocas.iter().filter(|&&(node, alloca)| on_cycle[node] && kept.contains(&alloca)).map(|row| row.1).collect()
}
