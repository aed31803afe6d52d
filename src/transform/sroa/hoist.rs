//! Gathers the locals of fixed size at the top of the entry block, where SPIR-V wants them.

use crate::diagnostic::{Code, Fault, Result, SUBJECT};
use crate::ir::flow::Flow;
use crate::ir::{Function, Map, Module, Op, Value};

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
    let allocas: Vec<Value> = found.iter().map(|&(_, alloca)| alloca).collect();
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
        refuse_fresh_memory(module, function, &found)?;
    }
    let Module { functions, blocks, values, .. } = module;
    for &block in &functions[function].blocks {
        blocks[block].insts.retain(|&inst| !matches!(values[inst].op, Op::Alloca { count: None, .. }));
    }
    blocks[entry].insts.splice(..0, allocas.iter().copied());
    Ok(allocas)
}

/// An `alloca` in a loop makes new memory on each turn. One variable can stand for it all only if
/// no address outlives its turn.
fn refuse_fresh_memory(module: &Module<'_>, function: Function, allocas: &[(usize, Value)]) -> Result<()> {
    let on_cycle = Flow::new(module, function).graph.on_cycle();
    let mut sources: Map<Value, Value> =
        allocas.iter().filter(|&&(node, _)| on_cycle[node]).map(|&(_, alloca)| (alloca, alloca)).collect();
    let source = |sources: &Map<Value, Value>, inst: Value| {
        let mut found = None;
        module[inst].op.for_each_operand(|operand| found = found.or(sources.get(&operand).copied()));
        found
    };
    for inst in module.insts(function) {
        let passes_on =
            !module[inst].op.has_effect() && !matches!(module[inst].op, Op::Load { .. } | Op::Compare { .. });
        if let Some(alloca) = source(&sources, inst).filter(|_| passes_on) {
            sources.insert(inst, alloca);
        }
    }
    let may_keep = |callee| module.as_function(callee).is_none_or(|callee| !module[callee].blocks.is_empty());
    for inst in module.insts(function) {
        let kept = match module.op(inst) {
            Op::Store { value, .. } | Op::AtomicRmw { value, .. } => sources.get(&value).copied(),
            Op::Call(call) if may_keep(call.callee) => source(&sources, inst),
            Op::Phi(_) => source(&sources, inst),
            _ => None,
        };
        if let Some(alloca) = kept {
            let message = format!("{SUBJECT} is new memory on each turn of a loop, which SPIR-V cannot allocate");
            return Err(Fault::new(Code::UnsupportedInstruction, message)
                .at(module[alloca].place)
                .label(module[inst].place, "its address may outlive the turn here")
                .help("allocate before the loop"));
        }
    }
    Ok(())
}
