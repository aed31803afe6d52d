//! Inlines and copies functions as the rules say, so that resources need few tags.

use std::vec;

use cranelift_entity::{EntityRef, EntitySet, SecondaryMap};

use super::interface::{Request, request};
use super::split::Shapes;
use crate::Limits;
use crate::diagnostic::Result;
use crate::ir::flow::Graph;
use crate::ir::{Access, Call, Edit, Function, Map, MemoryCopy, Module, Op, Set, Type, Types, Value};
use crate::lower::inline::{copy_function, inline_calls};
use crate::profile::Profile;
use crate::rules::inlining::Inlining;
use crate::solve::tables::record;

/// How many instructions the further copies of one function may add.
const GROWTH_PER_FUNCTION: usize = 4000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CallTerm {
    Size(Function, usize),
    Call(Function, Function),
    Needed(Function),
    Wanted(Function),
}

/// The functions that are needed inline, and those that are wanted and stay within the budget.
pub fn within_budget<'r>(terms: impl Iterator<Item = (&'r CallTerm,)>) -> vec::IntoIter<Function> {
    let (mut sizes, mut edges) = (SecondaryMap::<Function, usize>::new(), Vec::new());
    let (mut needed, mut wanted, mut count) = (EntitySet::new(), EntitySet::new(), 0);
    for &term in terms.map(|row| row.0) {
        match term {
            CallTerm::Size(function, size) => (sizes[function], count) = (size, count.max(function.index() + 1)),
            CallTerm::Call(caller, callee) => edges.push((caller.index(), callee.index())),
            CallTerm::Needed(function) => drop(needed.insert(function)),
            CallTerm::Wanted(function) => drop(wanted.insert(function)),
        }
    }
    let graph = Graph::new(count, &edges);
    let (mut inlined, is_recursive) = (Vec::new(), graph.on_cycle());
    for node in graph.reverse_post_order(0..count).into_iter().rev().filter(|&node| !is_recursive[node]) {
        let (function, callers) = (Function::new(node), &graph.predecessors[node]);
        let growth = sizes[function].saturating_mul(callers.len().saturating_sub(1));
        if needed.contains(function) || wanted.contains(function) && growth <= GROWTH_PER_FUNCTION {
            inlined.push(function);
            for &caller in callers {
                sizes[Function::new(caller)] = sizes[Function::new(caller)].saturating_add(sizes[function]);
            }
        }
    }
    inlined.into_iter()
}

fn callee(module: &Module<'_>, inst: Value) -> Option<Function> {
    let Op::Call(call) = module[inst].op else { return None };
    module.as_function(call.callee).filter(|&callee| !module[callee].blocks.is_empty())
}

/// Adds the calls of `module` to `rules`, and inlines what they choose. Returns whether that was any.
pub fn inline(
    module: &mut Module<'_>,
    mut rules: Inlining,
    shapes: &Shapes,
    is_resource: impl Fn(&Types<'_>, Type) -> bool,
    profile: &Profile<'_>,
) -> Result<bool> {
    let functions = module.definitions();
    if functions.len() == 1 {
        return Ok(false);
    }
    for function in functions {
        let calls = module.insts(function).filter_map(|inst| Some((inst, function, callee(module, inst)?)));
        rules.call.extend(calls);
        let asks = |inst: Value| matches!(request(&module[inst].op), Some(Request::Argument(..)));
        rules.asks_about_argument.extend(module.insts(function).any(asks).then_some((function,)));
        rules.size.push((function, module[function].blocks.iter().map(|&block| module[block].insts.len()).sum()));
        let (result, params) = module.types.signature(module[function].signature);
        let passed = || params.iter().copied().chain([result]);
        rules.entry_point.extend(module[function].entry_point.as_ref().map(|_| (function,)));
        rules.passes_resource.extend(passed().any(|ty| is_resource(&module.types, ty)).then_some((function,)));
        rules.passes_split_aggregate.extend(passed().any(|ty| shapes.is_split(ty)).then_some((function,)));
    }
    rules.run();
    record!(profile.tables, module, "inlining", rules:
        call size entry_point passes_resource passes_split_aggregate asks_about_argument needs_arguments
        names_shared reaches_shared must_inline term inlined inline
    );
    let calls: Set<Value> = rules.inline.iter().map(|row| row.0).collect();
    inline_calls(module, &calls, &profile.options.limits)?;
    Ok(!calls.is_empty())
}

/// Makes the copy that `byval` implies, at each call that remains.
pub fn copy_arguments(module: &mut Module<'_>) -> Result<()> {
    let by_value = |module: &Module<'_>, function: Function| {
        module[function].entry_point.is_none() && module[function].attributes.params.iter().any(|it| it.has("byval"))
    };
    if !module.definitions().into_iter().any(|function| by_value(module, function)) {
        return Ok(());
    }
    for function in module.definitions() {
        let mut copies = Vec::new();
        module.edit(function, |b, inst| {
            let (Op::Call(call), Some(callee)) = (b.op(inst), callee(b, inst)) else { return Ok(Edit::Keep) };
            let args = b.arena.alloc_slice_copy(call.args);
            for (arg, attributes) in args.iter_mut().zip(b[callee].attributes.params) {
                let Some(ty) = attributes.ty("byval") else { continue };
                let (align, place) = (b.types.align(ty), b.place);
                let to = b.module.add_value(b.module.ty(*arg), Op::Alloca { ty, count: None, align }, place);
                let length = b.module.word(b.module.types.size(ty) as u32);
                let read = Access::aligned(attributes.int("align").map_or(align, |it| it as u32));
                let copy =
                    MemoryCopy { to, from: *arg, length, write: Access::aligned(align), read, may_overlap: false };
                b.effect(Op::Copy(b.arena.alloc(copy)));
                copies.push(to);
                *arg = to;
            }
            b.module[inst].op = Op::Call(b.module.arena.alloc(Call { args, ..*call }));
            Ok(Edit::Keep)
        })?;
        let entry = module[function].blocks[0];
        module[entry].insts.splice(..0, copies);
    }
    Ok(())
}

/// Gives each kernel its own copy of those of `functions` that it reaches.
pub fn specialize(
    module: &mut Module<'_>,
    kernels: impl Iterator<Item = Function>,
    functions: &Set<Function>,
    limits: &Limits,
) -> Result<()> {
    for kernel in kernels {
        let (mut copies, mut pending) = (Map::<Function, Function>::default(), vec![kernel]);
        while let Some(caller) = pending.pop() {
            let calls: Vec<_> = module.insts(caller).filter_map(|inst| Some((inst, callee(module, inst)?))).collect();
            for (inst, original) in calls {
                let own = *copies.entry(original).or_insert_with(|| {
                    pending.push(if functions.contains(&original) {
                        copy_function(module, original)
                    } else {
                        original
                    });
                    pending[pending.len() - 1]
                });
                if let Op::Call(call) = module.op(inst) {
                    module[inst].op = Op::Call(module.arena.alloc(Call { callee: module[own].address, ..*call }));
                }
            }
            super::check_growth(module, limits, "copying functions for each kernel")?;
        }
    }
    functions.iter().for_each(|&function| module[function].symbol.removed = true);
    Ok(())
}
