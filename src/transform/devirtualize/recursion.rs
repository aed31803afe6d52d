//! Refuses a cycle of calls, and shows it.

use std::collections::VecDeque;

use cranelift_entity::EntityRef;

use crate::diagnostic::{Code, Fault, Result};
use crate::ir::flow::{Graph, Lists};
use crate::ir::{Function, Module, Value};

/// How many calls of a cycle the diagnostic points at.
const MOST_SHOWN: usize = 8;

/// `calls` has the caller, the callee and the instruction of every call to a definition.
pub fn refuse(module: &Module<'_>, calls: &[(Function, Function, Value)]) -> Result<()> {
    if calls.is_empty() {
        return Ok(());
    }
    let edges: Vec<_> = calls.iter().map(|(caller, callee, _)| (caller.index(), callee.index())).collect();
    let count = module.functions.len();
    let Some(start) = Graph::new(count, &edges).on_cycle().into_iter().position(|on_cycle| on_cycle) else {
        return Ok(());
    };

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
    Err(cycle.iter().rev().take(MOST_SHOWN).fold(
        Fault::new(Code::Recursion, message),
        |fault, &&(caller, callee, call)| {
            fault.label(module[call].place, format!("`@{}` calls `@{}`", name(caller), name(callee)))
        },
    ))
}
