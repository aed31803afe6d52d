//! The new control flow as [`super::layout`] plans it, and how it is written into the function.

use std::mem;

use cranelift_entity::EntityRef;

use super::nesting::{Nesting, Target};
use super::repair::Variables;
use crate::ir::flow::Node;
use crate::ir::{Block, Function, Map, Module, Op, Predicate, Switch, Type, Value};

/// One way out of a block, by the target that its terminator names before routes are applied.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Exit {
    pub from: Block,
    pub to: Block,
}

impl Exit {
    /// The only way out of a new block, or the one that is taken if its test holds.
    pub fn first(from: Block) -> Self {
        Self { from, to: Block::new(0) }
    }

    /// The way out of a new block whose test fails.
    pub fn second(from: Block) -> Self {
        Self { from, to: Block::new(1) }
    }
}

/// What a new block does.
#[derive(Clone, Copy)]
pub enum Glue {
    Jump,
    Unreachable,
    /// Tests whether the selector names this block.
    IsFor(Node),
    /// Tests whether the selector names something outside the loops of this depth.
    Leaves(usize),
}

#[derive(Default)]
pub struct Routes {
    pub order: Vec<Block>,
    pub glue: Vec<(Block, Glue)>,
    /// The exits that lead elsewhere than they say.
    pub diverted: Map<Exit, Block>,
    /// The exits that must set the selector, each to name its edge's target.
    pub selected: Vec<(Exit, Target)>,
}

impl Routes {
    pub fn apply(mut self, module: &mut Module<'_>, function: Function, nesting: &Nesting, variables: &mut Variables) {
        // A new block goes by the place of the first of the function's terminators.
        let place = module[module.terminator(self.order[0])].place;
        let depth = |target| nesting.depth(nesting.level(target));
        let mut targets: Vec<_> = self.selected.iter().map(|&(_, target)| (depth(target), target)).collect();
        targets.sort_unstable();
        targets.dedup();
        let number = |target| targets.partition_point(|&other| other < (depth(target), target)) as u32;
        let selector = (!targets.is_empty()).then(|| variables.add(module, Type::I32, Some("next".into())));

        for &(block, glue) in &self.glue {
            let mut test = |predicate, number| {
                let Some(selector) = selector else { return Op::Unreachable };
                let left = selector.load(module, place);
                let right = module.word(number);
                let condition = module.add_value(Type::BOOL, Op::Compare { predicate, left, right }, place);
                module[block].insts.extend([left, condition]);
                Op::Branch { condition, then: Exit::first(block).to, otherwise: Exit::second(block).to }
            };
            let op = match glue {
                Glue::Jump => Op::Jump(Exit::first(block).to),
                Glue::Unreachable => Op::Unreachable,
                Glue::IsFor(node) => test(Predicate::Eq, number(Target::Block(node))),
                Glue::Leaves(depth) => test(Predicate::Ult, targets.partition_point(|other| other.0 < depth) as u32),
            };
            let terminator = module.add_value(Type::VOID, op, place);
            module[block].insts.push(terminator);
        }

        self.selected.sort_unstable_by_key(|(exit, _)| (exit.from, exit.to));
        for (selector, exits) in selector.iter().cycle().zip(self.selected.chunk_by(|a, b| a.0.from == b.0.from)) {
            let block = exits[0].0.from;
            let mut value = module.word(number(exits[0].1));
            let terminator = module.terminator(block);
            let place = module[terminator].place;
            module[block].insts.pop();
            if let (Op::Branch { condition, then, .. }, [first, second]) = (module.op(terminator), exits) {
                let other = module.word(number(second.1));
                let (then, otherwise) = if first.0.to == then { (value, other) } else { (other, value) };
                value = module.add_value(Type::I32, Op::Select { condition, then, otherwise }, place);
                module[block].insts.push(value);
            }
            let store = selector.store(module, value, place);
            module[block].insts.extend([store, terminator]);
        }

        self.retarget(module);
        module[function].blocks = mem::take(&mut self.order);
    }

    fn retarget(&self, module: &mut Module<'_>) {
        let mut positions = Map::<Block, usize>::default();
        for &from in &self.order {
            let terminator = module.terminator(from);
            let op = module
                .op(terminator)
                .map_blocks(module.arena, |to| *self.diverted.get(&Exit { from, to }).unwrap_or(&to));
            module[terminator].op = match op {
                Op::Branch { then, otherwise, .. } if then == otherwise => Op::Jump(then),
                // A case must come just before the one that it falls into, as their blocks do.
                Op::Switch(switch) => {
                    if positions.is_empty() {
                        positions.extend(self.order.iter().copied().zip(0..));
                    }
                    let mut cases: Vec<(Value, Block)> =
                        switch.cases.iter().copied().filter(|case| case.1 != switch.default).collect();
                    cases.sort_by_cached_key(|case| positions[&case.1]);
                    Op::Switch(module.arena.alloc(Switch { cases: module.arena.alloc_slice_copy(&cases), ..*switch }))
                }
                op => op,
            };
        }
    }
}
