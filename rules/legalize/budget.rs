//! The aggregator that weighs inlining against the growth that it causes.

use std::vec;

use cranelift_entity::{EntityRef, EntitySet, SecondaryMap};

use crate::ir::Function;
use crate::ir::flow::Graph;

/// How many instructions the further copies of one function may add.
const GROWTH_PER_FUNCTION: usize = 4000;

/// All the calls that are inlined only for speed may add one in so many of the values that a module can have.
const SHARE_FOR_SPEED: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CallTerm {
    Size(Function, usize),
    Call(Function, Function),
    Needed(Function),
    Wanted(Function),
    Profitable(Function),
    Limit(usize),
}

/// The functions that are needed inline, and those that are wanted or profitable and stay within the budget.
pub fn within_budget<'r>(terms: impl Iterator<Item = (&'r CallTerm,)>) -> vec::IntoIter<Function> {
    let mut sizes = SecondaryMap::<Function, usize>::new();
    let mut edges = Vec::new();
    let mut needed = EntitySet::new();
    let mut wanted = EntitySet::new();
    let mut profitable = EntitySet::new();
    let mut spare = 0;
    let mut count = 0;
    for &term in terms.map(|row| row.0) {
        match term {
            CallTerm::Size(function, size) => (sizes[function], count) = (size, count.max(function.index() + 1)),
            CallTerm::Call(caller, callee) => edges.push((caller.index(), callee.index())),
            CallTerm::Needed(function) => drop(needed.insert(function)),
            CallTerm::Wanted(function) => drop(wanted.insert(function)),
            CallTerm::Profitable(function) => drop(profitable.insert(function)),
            CallTerm::Limit(values) => spare = values / SHARE_FOR_SPEED,
        }
    }
    let graph = Graph::new(count, &edges);
    let mut inlined = Vec::new();
    let is_recursive = graph.on_cycle();
    for node in graph.reverse_post_order(0..count).into_iter().rev().filter(|&node| !is_recursive[node]) {
        let function = Function::new(node);
        let callers = &graph.predecessors[node];
        let growth = sizes[function].saturating_mul(callers.len().saturating_sub(1));
        let is_chosen = needed.contains(function) || wanted.contains(function) && growth <= GROWTH_PER_FUNCTION;
        if is_chosen || profitable.contains(function) && growth <= spare {
            spare -= if is_chosen { 0 } else { growth };
            inlined.push(function);
            for &caller in callers {
                sizes[Function::new(caller)] = sizes[Function::new(caller)].saturating_add(sizes[function]);
            }
        }
    }
    inlined.into_iter()
}
