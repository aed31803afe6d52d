//! Finds the pointers that have the same origin at run time, whichever that is.
//!
//! `p` and `end` may each be either of two buffers. If both only ever come from one `select`, comparing them says
//! nothing about where the buffers are.

use cranelift_entity::{EntityRef, SecondaryMap};

use crate::backend::vulkan::pointers::graph::Graph;
use crate::ir::flow::Lists;
use crate::ir::{Module, Op};
use crate::rules::legalize::node::Node;

/// Loops nest no deeper than this before each node counts as its own anchor.
const MOST_ROUNDS: usize = 8;

/// For each choice, the node that all its arms come from, or else itself. `merges` are edges beside the graph's.
pub fn anchors(module: &Module<'_>, graph: &Graph<'_>, merges: &[(Node, Node)]) -> SecondaryMap<Node, Option<Node>> {
    let edges = graph.edges.iter().map(|&(from, to)| (from.node, to)).chain(merges.iter().copied());
    let arms = Lists::group(graph.nodes.len(), edges.map(|(from, to)| (to.index(), from)));
    let is_choice = |node: Node| {
        let op = module.values.get(graph.nodes[node].value).map(|data| data.op);
        matches!(op, Some(Op::Phi(_) | Op::Select { .. } | Op::Address { .. }))
    };
    let mut anchors: SecondaryMap<Node, Option<Node>> =
        graph.nodes.keys().map(|node| (node, (!is_choice(node) && node != Node::UNDEFINED).then_some(node))).collect();
    for _ in 0..MOST_ROUNDS {
        let mut is_stable = true;
        for node in graph.nodes.keys() {
            if anchors[node] == Some(node) {
                continue;
            }
            let known = arms[node.index()].iter().filter(|&&arm| arm != node).filter_map(|&arm| anchors[arm]);
            let anchor = known.reduce(|one, other| if one == other { one } else { node });
            is_stable &= std::mem::replace(&mut anchors[node], anchor) == anchor;
        }
        if is_stable {
            return anchors;
        }
    }
    SecondaryMap::new()
}
