//! Removes the instructions that no effect depends on, cycles of phis included.

use crate::ir::{Flags, Function, Module, Op};

pub fn remove(module: &mut Module<'_>, function: Function) {
    let Module { functions, blocks, values, .. } = module;
    let mut pending = Vec::with_capacity(64);
    for &block in &functions[function].blocks {
        for &inst in &blocks[block].insts {
            if values[inst].op.must_stay() && !values[inst].flags.contains(Flags::USED) {
                values[inst].flags |= Flags::USED;
                pending.push(inst);
            }
            while let Some(user) = pending.pop() {
                let op = values[user].op;
                op.for_each_operand(|operand| {
                    let data = &mut values[operand];
                    let is_settled = data.is_constant || data.flags.contains(Flags::USED);
                    if !is_settled && !matches!(data.op, Op::Param(_)) {
                        data.flags |= Flags::USED;
                        pending.push(operand);
                    }
                });
            }
        }
    }
    for &block in &functions[function].blocks {
        blocks[block].insts.retain(|&inst| {
            let is_used = values[inst].flags.contains(Flags::USED);
            values[inst].flags -= Flags::USED;
            is_used
        });
    }
}
