//! Keeps the rules of origins from deriving a row for every pair of a node and an origin.
//!
//! In a chain of `n` choices, the last may have `n` origins, but those before it need only pass a tag
//! on. So where origins are many, edges lead past each choice whose one use is to flow into another node.

use cranelift_entity::SecondaryMap;

use super::graph::Graph;
use crate::ir::{Module, Op, ValueData};
use crate::rules::legalize::node::Node;
use crate::rules::vulkan::merging::FEW_ORIGINS;

pub struct CompressedPaths {
    pub edges: Vec<(Node, Node)>,
    /// The nodes that the edges lead past, each with the node that they lead to.
    pub passed: Vec<(Node, Node)>,
}

impl CompressedPaths {
    pub fn new(module: &Module<'_>, graph: &Graph<'_>) -> Self {
        let edges = graph.edges.iter().map(|&(from, to)| (from.node, to));
        // Among few origins every node is followed, so that none gets a tag without need.
        if graph.roots.len() <= FEW_ORIGINS {
            return Self { edges: edges.collect(), passed: Vec::new() };
        }
        let ends = ends(module, graph);
        let end = |node| ends[node].unwrap_or(node);
        Self {
            edges: edges.filter(|&(from, _)| end(from) == from).map(|(from, to)| (from, end(to))).collect(),
            passed: graph.nodes.keys().map(|node| (node, end(node))).filter(|(node, end)| node != end).collect(),
        }
    }
}

/// For each choice that only flows on, the first node after it that does more.
fn ends(module: &Module<'_>, graph: &Graph<'_>) -> SecondaryMap<Node, Option<Node>> {
    let mut uses = SecondaryMap::<Node, u32>::new();
    for inst in module.definitions().into_iter().flat_map(|function| module.insts(function)) {
        let is_offset = matches!(module.op(inst), Op::Address { .. }) && graph.own_node(inst).is_none();
        module[inst].op.for_each_operand(|operand| uses[graph.address(operand).node] += u32::from(!is_offset));
    }
    let mut next = SecondaryMap::<Node, Option<Node>>::new();
    for &(from, to) in &graph.edges {
        let is_choice = |data: &ValueData<'_>| {
            matches!(data.op, Op::Phi(_) | Op::Select { .. }) && module.types.is_pointer(data.ty)
        };
        if uses[from.node] == 1 && module.values.get(graph.nodes[from.node].value).is_some_and(is_choice) {
            next[from.node] = Some(to);
        }
    }
    let mut ends = SecondaryMap::<Node, Option<Node>>::new();
    let mut path = Vec::new();
    for mut node in graph.nodes.keys() {
        while let Some(after) = next[node].take() {
            path.push(node);
            node = after;
        }
        let end = ends[node].unwrap_or(node);
        path.drain(..).for_each(|passed| ends[passed] = Some(end));
    }
    ends
}
