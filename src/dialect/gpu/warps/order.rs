//! The order in which lanes that run in step pass through a function: each block after those that lead to it, and a
//! loop as a whole ahead of what follows it. Lanes reconverge if those that are furthest behind always go first.

use crate::ir::flow::{Dominators, Flow, Loops, Node};

pub struct Nest {
    loops: Loops,
    /// Each node's place in reverse post-order.
    places: Vec<usize>,
    pub is_reducible: bool,
}

impl Nest {
    pub fn new(flow: &Flow) -> Self {
        let dominators = Dominators::new(&flow.graph);
        let mut places = vec![0; flow.blocks.len()];
        let order = flow.graph.reverse_post_order([0]);
        order.iter().enumerate().for_each(|(place, &node)| places[node] = place);
        let is_plain = |from: Node, to: Node| places[from] < places[to] || dominators.dominates(to, from);
        let is_reducible = order.iter().all(|&from| flow.graph.successors[from].iter().all(|&to| is_plain(from, to)));
        Self { loops: Loops::new(&flow.graph, &dominators), places, is_reducible }
    }

    /// Of the loops around `node`, from the innermost out.
    pub fn headers(&self, node: Node) -> impl Iterator<Item = Node> {
        std::iter::successors(self.loops.innermost(node), |&header| self.loops.outer(header))
    }

    /// What `node` is sorted by.
    pub fn key(&self, node: Node) -> Vec<usize> {
        let mut key = Vec::from_iter([node].into_iter().chain(self.headers(node)).map(|it| self.places[it]));
        key.reverse();
        key
    }

    /// What the end of a turn is sorted by, in the loop that starts at `header`.
    pub fn key_of_latch(&self, header: Node) -> Vec<usize> {
        let mut key = self.key(header);
        key.pop();
        key.push(usize::MAX);
        key
    }
}
