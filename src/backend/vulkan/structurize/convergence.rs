//! Finds the instructions whose result depends on which threads run them together.

use cranelift_entity::{EntityRef, EntitySet};

use crate::ir::Effects;
use crate::ir::flow::Graph;
use crate::ir::{Function, Module, Op, Value};

/// The functions that hold such an instruction, or call one that does.
pub struct Convergence(EntitySet<Function>);

impl Convergence {
    pub fn new(module: &Module<'_>) -> Self {
        let mut holders = Vec::new();
        let mut called_by = Vec::new();
        for function in module.definitions() {
            for inst in module.insts(function) {
                match module[inst].op {
                    op if op.effects().contains(Effects::CONVERGENT) => holders.push(function.index()),
                    Op::Call(call) => {
                        called_by
                            .extend(module.as_function(call.callee).map(|callee| (callee.index(), function.index())));
                    }
                    _ => {}
                }
            }
        }
        if holders.is_empty() || called_by.is_empty() {
            return Self(EntitySet::new());
        }
        let reached = Graph::new(module.functions.len(), &called_by).reverse_post_order(holders);
        let mut functions = EntitySet::new();
        functions.extend(reached.into_iter().map(Function::new));
        Self(functions)
    }

    pub fn applies_to(&self, module: &Module<'_>, inst: Value) -> bool {
        match module[inst].op {
            Op::Call(call) => module.as_function(call.callee).is_some_and(|callee| self.0.contains(callee)),
            op => op.effects().contains(Effects::CONVERGENT),
        }
    }
}
