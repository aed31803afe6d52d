//! Inlines and copies functions as the rules say, so that resources need few tags.

use super::memory_types::is_resource;
use super::shapes::Shapes;
use crate::backend::vulkan::abi::{Request, request};
use crate::config::profile::Profile;
use crate::datalog::tables::record;
use crate::diagnostic::Result;
use crate::ir::{Access, Call, Edit, Function, Map, MemoryCopy, Module, Op, Set, Value};
use crate::rules::legalize::inlining::Inlining;
use crate::transform::inline::{copy_function, inline_calls};

fn callee(module: &Module<'_>, inst: Value) -> Option<Function> {
    let Op::Call(call) = module[inst].op else { return None };
    module.as_function(call.callee).filter(|&callee| !module[callee].blocks.is_empty())
}

/// Adds the calls of `module` to `rules`, and inlines what they choose. Returns whether that was any.
pub fn inline(module: &mut Module<'_>, mut rules: Inlining, shapes: &Shapes, profile: &Profile<'_>) -> Result<bool> {
    let functions = module.definitions();
    if functions.len() == 1 {
        return Ok(false);
    }
    rules.hides_resources.extend(shapes.hides_resources().then_some((true,)));
    for function in functions {
        let calls = module.insts(function).filter_map(|inst| Some((inst, function, callee(module, inst)?)));
        rules.call.extend(calls);
        let asks = |inst: Value| matches!(request(&module[inst].op), Some(Request::Argument(..)));
        rules.asks_about_argument.extend(module.insts(function).any(asks).then_some((function,)));
        rules.size.push((function, module[function].blocks.iter().map(|&block| module[block].insts.len()).sum()));
        let (result, params) = module.types.signature(module[function].signature);
        let passed = || params.iter().copied().chain([result]);
        rules.entry_point.extend(module[function].entry_point.as_ref().map(|_| (function,)));
        let needs_tag = profile.is_vulkan() && passed().any(|ty| is_resource(&module.types, ty));
        rules.passes_resource.extend(needs_tag.then_some((function,)));
        rules.passes_pointer.extend(passed().any(|ty| module.types.is_pointer(ty)).then_some((function,)));
        rules.passes_split_aggregate.extend(passed().any(|ty| shapes.is_split(ty)).then_some((function,)));
    }
    rules.run();
    record!(profile.tables, module, "inlining", rules:
        call size entry_point passes_resource passes_pointer hides_resources passes_split_aggregate
        asks_about_argument needs_arguments names_shared reaches_shared must_inline term inlined inline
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
    profile: &Profile<'_>,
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
            profile.check_growth(module, 0)?;
        }
    }
    functions.iter().for_each(|&function| module[function].symbol.removed = true);
    Ok(())
}
