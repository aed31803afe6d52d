//! Keeps the rules of origins from deriving a row for every pair of a node and an origin.
//!
//! In a chain of `n` choices, the last may have `n` origins, but those before it need only pass a tag
//! on. So where origins are many, edges lead past each choice whose one use is to flow into another node.

use cranelift_entity::{EntityRef, SecondaryMap};

use super::graph::Graph;
use super::origin::Node;
use crate::Limits;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Module, Op, ValueData, flow};

/// With no more origins than this, every node is followed, so that none gets a tag without need.
const FEW_ORIGINS: usize = 64;
/// How many pairs of a node and an origin are allowed for each value of the limit.
const PAIRS_PER_VALUE: usize = 4;

pub struct Shortcuts {
    pub edges: Vec<(Node, Node)>,
    /// The nodes that the edges lead past.
    pub passed: Vec<Node>,
}

impl Shortcuts {
    pub fn new(module: &Module<'_>, graph: &Graph<'_>, limits: &Limits) -> Result<Self> {
        let edges = graph.edges.iter().map(|&(from, to)| (from.node, to));
        if graph.roots.len() <= FEW_ORIGINS {
            return Ok(Self { edges: edges.collect(), passed: Vec::new() });
        }
        let ends = ends(module, graph);
        let end = |node| ends[node].unwrap_or(node);
        let shortcuts = Self {
            edges: edges.filter(|&(from, _)| end(from) == from).map(|(from, to)| (from, end(to))).collect(),
            passed: graph.nodes.keys().filter(|&node| end(node) != node).collect(),
        };
        shortcuts.check_pairs(graph, limits.values.saturating_mul(PAIRS_PER_VALUE))?;
        Ok(shortcuts)
    }

    /// At worst, each origin reaches every node that edges connect it with.
    fn check_pairs(&self, graph: &Graph<'_>, limit: usize) -> Result<()> {
        let count = graph.nodes.len();
        if graph.roots.len().saturating_mul(count.min(self.edges.len())) <= limit {
            return Ok(());
        }
        let joining = self.edges.iter().filter(|edge| ![Node::NULL, Node::UNDEFINED].contains(&edge.0));
        let both_ways = joining.flat_map(|(from, to)| [(from.index(), to.index()), (to.index(), from.index())]);
        let groups = flow::Graph::new(count, &Vec::from_iter(both_ways)).components();
        let mut origins = vec![0_usize; count];
        graph.roots.iter().for_each(|root| origins[groups[root.0.index()]] += 1);
        let mut entered = Vec::from_iter(self.edges.iter().map(|edge| edge.1));
        entered.sort_unstable();
        entered.dedup();
        if entered.iter().map(|node| origins[groups[node.index()]]).sum::<usize>() <= limit {
            return Ok(());
        }
        let message = format!("the pairs of a pointer and a variable that it may point into pass the limit of {limit}");
        Err(Fault::new(Code::Limit, message))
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
    let (mut ends, mut path) = (SecondaryMap::<Node, Option<Node>>::new(), Vec::new());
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
