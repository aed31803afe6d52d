//! The paths through a function that return, and which branches decide among them.

use std::collections::VecDeque;

use super::Flow;
use super::dominators::Dominators;
use super::graph::{Graph, Node};
use crate::ir::{Block, Function, Module, Op, Set, Value};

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

    /// Each block with each in its dominance frontier.
    pub fn frontiers(&self) -> impl Iterator<Item = (Block, Block)> {
        let pairs = frontiers(&self.graph, &Dominators::new(&self.graph));
        pairs.into_iter().map(|(node, join)| (self.flow.blocks[node], self.flow.blocks[join]))
    }

    /// Each block that ends in a branch, with each block of which that branch decides whether it runs.
    pub fn controls(&self) -> impl Iterator<Item = (Block, Block)> {
        let pairs = frontiers(&self.reversed, &self.post_dominators);
        pairs.into_iter().map(|(node, branch)| (self.flow.blocks[branch - 1], self.flow.blocks[node - 1]))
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
