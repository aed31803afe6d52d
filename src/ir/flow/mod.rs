//! Control flow as a graph, with its orders, dominators and loops.
//!
//! The algorithms work on plain numbered nodes, so they serve call graphs too. None of them
//! recurses, and none takes more than a logarithmic factor over the number of edges.

mod dominators;
mod graph;
mod loops;
mod paths;
mod tidy;

pub use dominators::Dominators;
pub use graph::{Graph, Lists, Node};
pub use loops::Loops;
pub use paths::Paths;
pub use tidy::{join_blocks, tidy};

use super::{Block, Function, Map, Module};

/// A function's blocks as a graph. A block's node is its position in the function, so 0 is the entry.
pub struct Flow {
    pub blocks: Vec<Block>,
    /// One edge for each pair of blocks, however many cases lead from the first to the second.
    pub graph: Graph,
    nodes: Map<Block, Node>,
}

impl Flow {
    /// Every block must have its terminator. An edge that leaves the function is passed over.
    pub fn new(module: &Module<'_>, function: Function) -> Self {
        let blocks = module[function].blocks.clone();
        let nodes: Map<Block, Node> = blocks.iter().copied().zip(0..).collect();
        let mut edges = Vec::with_capacity(2 * blocks.len());
        let mut last_source = vec![Node::MAX; blocks.len()];
        for (from, &block) in blocks.iter().enumerate() {
            module[module.terminator(block)].op.for_each_successor(|target| {
                if let Some(&to) = nodes.get(&target)
                    && std::mem::replace(&mut last_source[to], from) != from
                {
                    edges.push((from, to));
                }
            });
        }
        Self { graph: Graph::new(blocks.len(), &edges), blocks, nodes }
    }

    /// The node of a block of this function.
    pub fn node(&self, block: Block) -> Option<Node> {
        self.nodes.get(&block).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn random_graph(random: &mut fastrand::Rng) -> Graph {
        let count = random.usize(1..14);
        let edges: Vec<_> =
            (0..random.usize(..3 * count)).map(|_| (random.usize(..count), random.usize(..count))).collect();
        Graph::new(count, &edges)
    }

    /// Whether a path leads from `from` to `to` that does not touch `avoided`.
    fn reaches(graph: &Graph, from: Node, to: Node, avoided: Option<Node>) -> bool {
        let mut pending = vec![from];
        let mut seen = vec![false; graph.len()];
        while let Some(node) = pending.pop() {
            if Some(node) != avoided && !std::mem::replace(&mut seen[node], true) {
                pending.extend(&graph.successors[node]);
            }
        }
        seen[to]
    }

    #[test]
    fn dominators_components_and_loops_match_their_definitions() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let graph = random_graph(&mut random);
            let dominators = Dominators::new(&graph);
            let components = graph.components();
            let loops = Loops::new(&graph, &dominators);
            let reached: Vec<Node> = (0..graph.len()).filter(|&node| reaches(&graph, 0, node, None)).collect();
            for (&a, &b) in reached.iter().flat_map(|a| reached.iter().map(move |b| (a, b))) {
                let dominates = !reaches(&graph, 0, b, Some(a));
                assert_eq!(dominators.dominates(a, b), dominates);
                let there = reaches(&graph, a, b, None);
                let back = reaches(&graph, b, a, None);
                assert_eq!(components[a] == components[b], there && back);
                assert!(!there || components[a] <= components[b]);

                let mut latches = graph.predecessors[a].iter().filter(|&&latch| dominators.dominates(a, latch));
                let in_loop = dominates && latches.any(|&latch| a == b || reaches(&graph, b, latch, Some(a)));
                let mut around = std::iter::successors(loops.innermost(b), |&header| loops.outer(header));
                assert_eq!(around.any(|header| header == a), in_loop);
            }
        }
    }
}
