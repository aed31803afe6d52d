//! Shows a cycle of calls that is refused.

use std::collections::VecDeque;

use cranelift_entity::EntityRef;

use crate::diagnostic::{Code, Fault};
use crate::ir::flow::Lists;
use crate::ir::{Function, Module, Value};

/// How many calls of a cycle the diagnostic points at.
const MOST_SHOWN: usize = 8;

/// `calls` has the instruction, the caller and the callee of every call within a cycle, and `start` is on one.
pub fn show_cycle(module: &Module<'_>, start: Function, calls: &[(Value, Function, Function)]) -> Fault {
    let calls = Vec::from_iter(calls.iter().map(|&(site, caller, callee)| (caller, callee, site)));
    let count = module.functions.len();
    let start = start.index();
    // A breadth-first search finds the shortest way back to the start.
    let calls_from = Lists::group(count, calls.iter().map(|call| (call.0.index(), call)));
    let mut reached_by = vec![None; count];
    let mut pending = VecDeque::from([start]);
    while let Some(caller) = pending.pop_front() {
        for &call in &calls_from[caller] {
            if reached_by[call.1.index()].is_none() {
                reached_by[call.1.index()] = Some(call);
                pending.push_back(call.1.index());
            }
        }
    }
    let earlier = |call: &&(Function, Function, Value)| reached_by[call.0.index()].filter(|_| call.0.index() != start);
    let cycle: Vec<_> = std::iter::successors(reached_by[start], earlier).collect();

    let name = |function: Function| module[function].symbol.name;
    let message = match cycle.len() - 1 {
        0 => format!("`@{}` calls itself", name(cycle[0].1)),
        1 => format!("`@{}` calls itself through `@{}`", name(cycle[0].1), name(cycle[0].0)),
        others => format!("`@{}` calls itself through {others} other functions", name(cycle[0].1)),
    };
    cycle.iter().rev().take(MOST_SHOWN).fold(Fault::new(Code::Recursion, message), |fault, &&(caller, callee, call)| {
        fault.label(module[call].place, format!("`@{}` calls `@{}`", name(caller), name(callee)))
    })
}
