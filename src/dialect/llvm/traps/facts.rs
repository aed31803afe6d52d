//! The flow of a function as if no trap fired, stated for [`Slice`].

use std::collections::VecDeque;

use super::callee;
use crate::ir::Effects;
use crate::ir::flow::{Dominators, Flow, Graph, Node};
use crate::ir::{Block, Cast, Function, GlobalKind, Module, Op, Opcode, Set, Space, Value};
use crate::rules::legalize::traps::Slice;

/// The blocks from which a path returns without a trap, and the edges among them.
pub struct Paths {
    pub flow: Flow,
    pub graph: Graph,
    /// How many edges each block is from a return, if it is one of those.
    distances: Vec<Option<usize>>,
    /// Node 0 stands for leaving the function, and any other for the block before its number.
    post_dominators: Dominators,
    reversed: Graph,
}

impl Paths {
    /// `exits` are the returns that follow traps.
    pub fn new(module: &Module<'_>, function: Function, exits: &Set<Value>) -> Self {
        let flow = Flow::new(module, function);
        let count = flow.blocks.len();
        let returns = |&node: &Node| {
            let terminator = module.terminator(flow.blocks[node]);
            matches!(module.op(terminator), Op::Return(_)) && !exits.contains(&terminator)
        };
        let mut distances = vec![None; count];
        let mut pending: VecDeque<_> = (0..count).filter(returns).map(|node| (node, 0)).collect();
        let mut reversed: Vec<_> = pending.iter().map(|&(node, _)| (0, node + 1)).collect();
        let mut edges = Vec::new();
        while let Some((node, distance)) = pending.pop_front() {
            if distances[node].is_none() {
                distances[node] = Some(distance);
                for &from in &flow.graph.predecessors[node] {
                    pending.push_back((from, distance + 1));
                    edges.push((from, node));
                    reversed.push((node + 1, from + 1));
                }
            }
        }
        let reversed = Graph::new(count + 1, &reversed);
        Self {
            flow,
            graph: Graph::new(count, &edges),
            distances,
            post_dominators: Dominators::new(&reversed),
            reversed,
        }
    }

    /// Whether a path from the block returns without a trap.
    pub fn returns(&self, node: Node) -> bool {
        self.distances[node].is_some()
    }

    /// The successor on the shortest way out of the function.
    pub fn way_out(&self, node: Node) -> Option<Node> {
        self.graph.successors[node].iter().copied().min_by_key(|&next| self.distances[next])
    }

    pub fn post_dominator(&self, node: Node) -> Option<Node> {
        self.post_dominators.parent(node + 1)?.checked_sub(1)
    }

    /// For each block, the nearest of itself and its post-dominators that is `wanted`.
    pub fn nearest(&self, wanted: impl Fn(Block) -> bool) -> Vec<Option<Block>> {
        let mut nearest = vec![None; self.flow.blocks.len()];
        for node in self.post_dominators.order[1..].iter().map(|node| node - 1) {
            let own = Some(self.flow.blocks[node]).filter(|&block| wanted(block));
            nearest[node] = own.or_else(|| nearest[self.post_dominator(node)?]);
        }
        nearest
    }

    /// `rejoining` are the functions that a trapped thread goes through, and `phi_accesses` stand for phis.
    pub fn state(&self, module: &Module<'_>, rejoining: &Set<Function>, phi_accesses: &Set<Value>, rules: &mut Slice) {
        let blocks = &self.flow.blocks;
        let frontier = frontiers(&self.graph, &Dominators::new(&self.graph));
        rules.frontier.extend(frontier.into_iter().map(|(node, join)| (blocks[node], blocks[join])));
        let controlled = frontiers(&self.reversed, &self.post_dominators);
        rules.controls.extend(controlled.into_iter().map(|(node, branch)| (blocks[branch - 1], blocks[node - 1])));

        for (node, &block) in blocks.iter().enumerate().filter(|&(node, _)| self.returns(node)) {
            rules.successor.extend(self.graph.successors[node].iter().map(|&next| (block, blocks[next])));
            let is_check = self.flow.graph.successors[node].iter().any(|&next| !self.returns(next));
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
}

/// Each node with each in its dominance frontier.
fn frontiers(graph: &Graph, dominators: &Dominators) -> Vec<(Node, Node)> {
    let mut pairs = Vec::new();
    let mut last_join = vec![Node::MAX; graph.len()];
    for &join in &dominators.order {
        for &from in graph.predecessors[join].iter().filter(|&&from| dominators.is_reached(from)) {
            let above = std::iter::successors(Some(from), |&node| dominators.parent(node));
            let passed = above.take_while(|&node| Some(node) != dominators.parent(join));
            pairs.extend(
                passed
                    .take_while(|&node| std::mem::replace(&mut last_join[node], join) != join)
                    .map(|node| (node, join)),
            );
        }
    }
    pairs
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
