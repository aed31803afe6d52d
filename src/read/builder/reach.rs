//! Which bodies to read: those that the roots reach, in the order in which they are found.

use std::collections::VecDeque;

use cranelift_entity::EntitySet;

use super::ModuleBuilder;
use crate::ir::{Function, Module, Op, Value};
use crate::read::Extent;

#[derive(Default)]
pub(super) struct Reach {
    seen: EntitySet<Value>,
    queue: VecDeque<Value>,
}

impl Reach {
    /// Notes that a constant is used.
    #[inline]
    pub(super) fn note(&mut self, constant: Value) {
        if self.seen.insert(constant) {
            self.queue.push_back(constant);
        }
    }
}

impl<'a> ModuleBuilder<'a> {
    /// Starts from the roots. All but the bodies must have been read.
    pub fn find_roots(&mut self, extent: Extent<'_>) {
        let module = &self.module;
        let functions = module.functions.values().map(|function| function.address);
        for address in functions.chain(module.globals.values().map(|global| global.address)) {
            if extent.demand().is_none_or(|demand| demand.is_root(module, address)) {
                self.reach.note(address);
            }
        }
    }

    /// The next function that is reached, declarations included.
    pub fn next_reached(&mut self) -> Option<Function> {
        for value in self.nodes.symbols_in_use() {
            self.reach.note(value);
        }
        while let Some(constant) = self.reach.queue.pop_front() {
            match self.op(constant) {
                Op::Function(function) => {
                    self.module[function].personality.into_iter().for_each(|routine| self.reach.note(routine));
                    return Some(function);
                }
                Op::Global(global) => {
                    self.module[global].initializer.into_iter().for_each(|value| self.reach.note(value))
                }
                op if self.mentions_symbols(constant) => op.for_each_operand(|operand| self.reach.note(operand)),
                _ => {}
            }
        }
        None
    }

    pub fn is_reached(&self, constant: Value) -> bool {
        self.reach.seen.contains(constant)
    }

    /// The module, less what has not been reached.
    pub fn finish(mut self) -> Module<'a> {
        let is_unreached = |address| !self.reach.seen.contains(address);
        for function in self.module.functions.values_mut() {
            function.symbol.removed =
                is_unreached(function.address) || function.symbol.name.0.starts_with(b"llvm.dbg.");
        }
        for global in self.module.globals.values_mut() {
            global.symbol.removed = is_unreached(global.address);
        }
        self.module
    }
}
