//! Removes the instructions that no effect depends on, cycles of phis included.

use crate::ir::{Function, Module, Set, Value};

pub fn remove(module: &mut Module<'_>, function: Function) {
    let mut used = Set::<Value>::default();
    let mut pending: Vec<Value> = module.insts(function).filter(|&inst| module[inst].op.has_effect()).collect();
    while let Some(inst) = pending.pop() {
        module[inst].op.for_each_operand(|operand| {
            let data = &module[operand];
            if !data.is_constant && !data.op.has_effect() && used.insert(operand) {
                pending.push(operand);
            }
        });
    }
    let Module { functions, blocks, values, .. } = module;
    for &block in &functions[function].blocks {
        blocks[block].insts.retain(|&inst| values[inst].op.has_effect() || used.contains(&inst));
    }
}
