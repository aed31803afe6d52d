//! Keeps values in local variables for a while, so that edges can be added freely.

use std::collections::BTreeMap;

use crate::diagnostic::Result;
use crate::ir::flow::{Dominators, Flow};
use crate::ir::{Access, Builder, Edit, Function, Module, Op, Place, Set, Type, Value, ValueMap};

/// A new local variable, at the very start of the function.
pub fn add(module: &mut Module<'_>, function: Function, ty: Type) -> Value {
    let slot = new(module, ty);
    let entry = module[function].blocks[0];
    module[entry].insts.insert(0, slot);
    slot
}

/// A new local variable, which the caller puts in its function.
pub fn new(module: &mut Module<'_>, ty: Type) -> Value {
    let pointer = module.types.pointer(module.types.layout.stack_space);
    module.add_value(pointer, Op::Alloca { ty, count: None, align: module.types.align(ty) }, Place::NOWHERE)
}

/// Makes each phi a load of what its predecessors store. Returns each such store with its load.
pub fn demote_phis(module: &mut Module<'_>, function: Function) -> Vec<(Value, Value)> {
    let mut slots = Vec::new();
    let mut stores = Vec::new();
    for block in module[function].blocks.clone() {
        for phi in module.phis(block).to_vec() {
            let Op::Phi(arms) = module.op(phi) else { continue };
            let pointer = new(module, module.ty(phi));
            let access = Access::aligned(module.types.align(module.ty(phi)));
            module[phi].op = Op::Load { pointer, access };
            slots.push(pointer);
            for &(from, value) in arms {
                let store = module.add_value(Type::VOID, Op::Store { pointer, value, access }, module[phi].place);
                let insts = &mut module[from].insts;
                insts.insert(insts.len() - 1, store);
                stores.push((store, phi));
            }
        }
    }
    let entry = module[function].blocks[0];
    module[entry].insts.splice(..0, slots);
    stores
}

/// Passes each value through a local to the uses that it no longer dominates. The function must have no phis.
pub fn restore_dominance(module: &mut Module<'_>, function: Function) -> Result<()> {
    let mut slots = BTreeMap::<Value, Value>::new();
    restore_dominance_through(module, function, |b, value| {
        *slots.entry(value).or_insert_with(|| new(b.module, b.module.ty(value)))
    })?;
    let entry = module[function].blocks[0];
    module[entry].insts.splice(..0, slots.into_values());
    Ok(())
}

/// The same through the memory whose address `slot_of` gives for a value, wherever it is asked.
pub fn restore_dominance_through(
    module: &mut Module<'_>,
    function: Function,
    mut slot_of: impl FnMut(&mut Builder<'_, '_>, Value) -> Value,
) -> Result<()> {
    let flow = Flow::new(module, function);
    let dominators = Dominators::new(&flow.graph);
    let placed = || {
        flow.blocks
            .iter()
            .enumerate()
            .flat_map(|(node, &block)| module[block].insts.iter().map(move |&inst| (inst, node)))
    };
    let homes: ValueMap<usize> = placed().collect();
    let is_cut_off = |operand: Value, user: Value| {
        homes.get(&operand).is_some_and(|&home| !dominators.dominates(home, homes[&user]))
    };
    let mut demoted = Set::default();
    let mut users = Set::default();
    for (inst, _) in placed() {
        module[inst].op.for_each_operand(|operand| {
            if is_cut_off(operand, inst) {
                demoted.insert(operand);
                users.insert(inst);
            }
        });
    }
    module.edit(function, |b, inst| {
        if users.contains(&inst) {
            b[inst].op = b.op(inst).map_operands(b.arena, |operand| {
                if !is_cut_off(operand, inst) {
                    return operand;
                }
                let slot = slot_of(b, operand);
                b.load(b.ty(operand), slot, Access::aligned(b.types.align(b.ty(operand))))
            });
        }
        if !demoted.contains(&inst) {
            return Ok(Edit::Keep);
        }
        b.module[b.block].insts.push(inst);
        let slot = slot_of(b, inst);
        b.store(slot, inst, Access::aligned(b.types.align(b.ty(inst))));
        Ok(Edit::Remove)
    })
}
