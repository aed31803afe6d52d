//! Restores SSA form after edges have been diverted.
//!
//! What no longer fits goes through a variable, which takes one store for each definition and one load
//! for each use. Promotion then makes phis of them, as far as its budget goes.

use std::mem;

use crate::diagnostic::Result;
use crate::ir::flow::{Dominators, Flow, Node};
use crate::ir::{Access, Block, Function, Map, Module, Name, Op, Place, Set, Space, Type, Value};
use crate::transform::sroa;

/// The `alloca`s that are still to be put in the entry block.
#[derive(Default)]
pub struct Variables(Vec<Value>);

#[derive(Clone, Copy)]
pub struct Variable {
    pointer: Value,
    ty: Type,
    access: Access,
}

impl Variables {
    pub fn add<'a>(&mut self, module: &mut Module<'a>, ty: Type, name: Option<Name<'a>>) -> Variable {
        let pointer = module.types.pointer_to(Space::FUNCTION, ty);
        let align = module.types.align(ty);
        let pointer = module.add_value(pointer, Op::Alloca { ty, count: None, align }, Place::NOWHERE);
        module.names.extend(name.map(|name| (pointer, name)));
        self.0.push(pointer);
        Variable { pointer, ty, access: Access::aligned(align) }
    }

    /// A variable for `value`, whose phis take its name and place.
    fn add_for(&mut self, module: &mut Module<'_>, value: Value) -> Variable {
        let variable = self.add(module, module.ty(value), module.names.get(&value).copied());
        module[variable.pointer].place = module[value].place;
        variable
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Variable {
    pub fn load(self, module: &mut Module<'_>, place: Place) -> Value {
        module.add_value(self.ty, Op::Load { pointer: self.pointer, access: self.access }, place)
    }

    pub fn store(self, module: &mut Module<'_>, value: Value, place: Place) -> Value {
        module.add_value(Type::VOID, Op::Store { pointer: self.pointer, value, access: self.access }, place)
    }
}

pub fn repair(module: &mut Module<'_>, function: Function, mut variables: Variables) -> Result<()> {
    let flow = Flow::new(module, function);
    // Without a selector, new blocks lie only on old paths, and dominance is as it was.
    let has_new_paths = !variables.is_empty();
    mend_phis(module, &flow, &mut variables);
    if has_new_paths {
        Uses::new(module, &flow, &mut variables).mend(module);
    }
    if variables.is_empty() {
        return Ok(());
    }
    module[flow.blocks[0]].insts.splice(..0, variables.0.iter().copied());
    sroa::variables(module, function, &variables.0)
}

/// Puts instructions just ahead of their blocks' terminators.
fn append(module: &mut Module<'_>, flow: &Flow, insts: &[(Node, Value)]) {
    for &(node, inst) in insts {
        let insts = &mut module[flow.blocks[node]].insts;
        insts.insert(insts.len() - 1, inst);
    }
}

/// Renames the arms of the phis of each block whose predecessors have changed, or else replaces those phis.
fn mend_phis(module: &mut Module<'_>, flow: &Flow, variables: &mut Variables) {
    let mut stores = Vec::new();
    let mut leads_to = vec![Node::MAX; flow.blocks.len()];
    for (node, &block) in flow.blocks.iter().enumerate() {
        let Some(&Op::Phi(arms)) = module[block].insts.first().map(|&first| &module[first].op) else { continue };
        let predecessors = &flow.graph.predecessors[node];
        predecessors.iter().for_each(|&from| leads_to[from] = node);
        if arms.len() == predecessors.len()
            && arms.iter().all(|arm| flow.node(arm.0).is_some_and(|from| leads_to[from] == node))
        {
            continue;
        }
        if let Some(renamed) = renamed_arms(flow, node, arms) {
            for phi in module.phis(block).to_vec() {
                module[phi].op = module.op(phi).map_blocks(module.arena, |from| renamed[&from]);
            }
            continue;
        }
        for phi in module.phis(block).to_vec() {
            let variable = variables.add_for(module, phi);
            let place = module[phi].place;
            let load = Op::Load { pointer: variable.pointer, access: variable.access };
            let Op::Phi(arms) = mem::replace(&mut module[phi].op, load) else { continue };
            for &(from, value) in arms {
                stores.extend(flow.node(from).map(|from| (from, variable.store(module, value, place))));
            }
        }
    }
    append(module, flow, &stores);
}

/// The predecessor of `node` for the block of each arm, if the edges have only gained a block on their way.
fn renamed_arms(flow: &Flow, node: Node, arms: &[(Block, Value)]) -> Option<Map<Block, Block>> {
    let predecessors = &flow.graph.predecessors;
    let mut unmatched: Set<Block> = arms.iter().map(|arm| arm.0).collect();
    let is_arm = unmatched.clone();
    let pair = |&from: &Node| {
        let old = match predecessors[from] {
            [before] if !is_arm.contains(&flow.blocks[from]) => flow.blocks[before],
            _ => flow.blocks[from],
        };
        unmatched.remove(&old).then_some((old, flow.blocks[from]))
    };
    let renamed = predecessors[node].iter().map(pair).collect::<Option<_>>()?;
    unmatched.is_empty().then_some(renamed)
}

/// Finds the uses that their definitions no longer dominate.
struct Uses<'f> {
    flow: &'f Flow,
    dominators: Dominators,
    variables: &'f mut Variables,
    defined_in: Map<Value, Node>,
    kept_in: Map<Value, Variable>,
    /// Stores after definitions, and loads for phis.
    appended: Vec<(Node, Value)>,
}

impl<'f> Uses<'f> {
    fn new(module: &Module<'_>, flow: &'f Flow, variables: &'f mut Variables) -> Self {
        let blocks = flow.blocks.iter().enumerate().skip(1);
        let insts = blocks.flat_map(|(node, &block)| module[block].insts.iter().map(move |&inst| (inst, node)));
        let defined_in = insts.filter(|&(inst, _)| module.ty(inst) != Type::VOID).collect();
        let dominators = Dominators::new(&flow.graph);
        Self { flow, dominators, variables, defined_in, kept_in: Map::default(), appended: Vec::new() }
    }

    fn is_broken(&self, value: Value, node: Node) -> bool {
        self.defined_in.get(&value).is_some_and(|&home| !self.dominators.dominates(home, node))
    }

    fn mend(mut self, module: &mut Module<'_>) {
        let flow = self.flow;
        for (node, &block) in flow.blocks.iter().enumerate() {
            let mut insts = Vec::with_capacity(module[block].insts.len());
            for inst in mem::take(&mut module[block].insts) {
                // The instruction and what it needs stand last first, and each is mended in turn.
                let start = insts.len();
                insts.push(inst);
                let mut next = start;
                while let Some(&user) = insts.get(next) {
                    self.mend_operands(module, user, node, &mut insts);
                    next += 1;
                }
                insts[start..].reverse();
            }
            module[block].insts = insts;
        }
        append(module, flow, &self.appended);
    }

    fn mend_operands(&mut self, module: &mut Module<'_>, user: Value, node: Node, needed: &mut Vec<Value>) {
        let op = module.op(user);
        let arena = module.arena;
        let place = module[user].place;
        if let Op::Phi(arms) = op {
            let arms = arms.iter().map(|&(block, value)| match self.flow.node(block) {
                Some(from) if self.is_broken(value, from) => {
                    let load = self.variable(module, value).load(module, place);
                    self.appended.push((from, load));
                    (block, load)
                }
                _ => (block, value),
            });
            let arms = arena.alloc_slice_fill_iter(arms);
            module[user].op = Op::Phi(arms);
            return;
        }
        let mut is_broken = false;
        op.for_each_operand(|operand| is_broken |= self.is_broken(operand, node));
        if !is_broken {
            return;
        }
        module[user].op = op.map_operands(arena, |operand| {
            let ty = module.ty(operand);
            if !self.is_broken(operand, node) {
                operand
            } else if module.types.has_pointer(ty) || module.types.has_handle(ty) {
                // No variable can hold a resource, but computing one again has no effect.
                *needed.push_mut(module.duplicate(operand))
            } else {
                *needed.push_mut(self.variable(module, operand).load(module, place))
            }
        });
    }

    fn variable(&mut self, module: &mut Module<'_>, value: Value) -> Variable {
        *self.kept_in.entry(value).or_insert_with(|| {
            let variable = self.variables.add_for(module, value);
            self.appended.push((self.defined_in[&value], variable.store(module, value, module[value].place)));
            variable
        })
    }
}
