//! Turns each cycle with several entries into a loop, whose header switches to the entry that is meant.
//!
//! Flow is irreducible exactly where siblings in the dominator tree lead to one another in a cycle.
//! The new header takes the edges into such a group, and those that go backwards within it. Forward
//! edges and the loops inside each sibling stay as they are.

use super::repair::Variables;
use crate::ir::flow::{Dominators, Flow, Graph, Lists, Node};
use crate::ir::{Block, Function, Map, Module, Op, Switch, Type};

/// Returns whether there was such a cycle. The new blocks come last, and phis are left for repair.
pub fn add_headers(
    module: &mut Module<'_>,
    function: Function,
    flow: &Flow,
    dominators: &Dominators,
    variables: &mut Variables,
) -> bool {
    let edges = edges_to_divert(flow, dominators);
    if edges.is_empty() {
        return false;
    }
    let selector = variables.add(module, Type::I32, Some("entry".into()));
    let mut detours = Map::<(Block, Block), Block>::default();
    for group in edges.chunk_by(|a, b| a.group == b.group) {
        let header = module.add_block();
        let place = module[module.terminator(flow.blocks[group[0].from])].place;
        let mut cases = Vec::new();
        for (number, edges) in (0..).zip(group.chunk_by(|a, b| a.to == b.to)) {
            let number = module.word(number);
            let target = flow.blocks[edges[0].to];
            cases.push((number, target));
            for edge in edges {
                let detour = module.add_block();
                module[detour].insts =
                    vec![selector.store(module, number, place), module.add_value(Type::VOID, Op::Jump(header), place)];
                module[function].blocks.push(detour);
                detours.insert((flow.blocks[edge.from], target), detour);
            }
        }
        let value = selector.load(module, place);
        let switch = Switch { value, default: cases[0].1, cases: module.arena.alloc_slice_copy(&cases[1..]) };
        module[header].insts = vec![value, module.add_value(Type::VOID, Op::Switch(module.arena.alloc(switch)), place)];
        module[function].blocks.push(header);
    }
    for &block in &flow.blocks {
        let terminator = module.terminator(block);
        module[terminator].op =
            module.op(terminator).map_blocks(module.arena, |to| *detours.get(&(block, to)).unwrap_or(&to));
    }
    true
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Diverted {
    group: usize,
    to: Node,
    from: Node,
}

fn edges_to_divert(flow: &Flow, dominators: &Dominators) -> Vec<Diverted> {
    let count = flow.blocks.len();
    let place = |node| dominators.span(node).start;
    let all = (0..count).flat_map(|from| flow.graph.successors[from].iter().map(move |&to| (from, to)));
    let edges = all.filter(|&(from, to)| !dominators.dominates(to, from));
    if edges.clone().all(|(from, to)| place(from) < place(to)) {
        return Vec::new();
    }

    // An edge leaves its target's parent, or else the subtree of one of its target's siblings.
    let children =
        Lists::group(count, dominators.order.iter().filter_map(|&node| Some((dominators.parent(node)?, node))));
    let sibling = |from: Node, to: Node| {
        let parent = dominators.parent(to).unwrap_or(0);
        let before = children[parent].partition_point(|&child| place(child) <= place(from));
        children[parent][..before].last().copied().unwrap_or(parent)
    };
    let between: Vec<_> = edges.clone().map(|(from, to)| (sibling(from, to), to)).collect();
    let graph = Graph::new(count, &between);
    let groups = graph.components();
    let on_cycle = graph.on_cycle();
    let mut diverted: Vec<_> = edges
        .zip(between)
        .filter(|&(_, (sibling, to))| on_cycle[to] && (groups[sibling] != groups[to] || place(to) < place(sibling)))
        .map(|((from, to), _)| Diverted { group: groups[to], to, from })
        .collect();
    diverted.sort_unstable();
    diverted
}
