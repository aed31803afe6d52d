//! Inlines and copies functions as the rules say, so that resources need few tags.

use super::memory_types::is_resource;
use super::shapes::Shapes;
use crate::config::profile::Profile;
use crate::diagnostic::Result;
use crate::ir::Effects;
use crate::ir::{Call, Cast, Function, Map, Module, Op, Set, Value};
use crate::rules::legalize::inlining::Inlining;
use crate::transform::inline::{copy_function, inline_chosen};

fn callee(module: &Module<'_>, inst: Value) -> Option<Function> {
    let Op::Call(call) = module[inst].op else { return None };
    module.as_function(call.callee).filter(|&callee| !module[callee].blocks.is_empty())
}

/// Adds what passes through the calls of `module` to `rules`, and inlines what they choose. Returns whether that was any.
pub fn inline(module: &mut Module<'_>, mut rules: Inlining, shapes: &Shapes, profile: &Profile<'_>) -> Result<bool> {
    let functions = module.definitions();
    if functions.len() == 1 {
        return Ok(false);
    }
    rules.value_limit.push((profile.options.limits.values,));
    rules.hides_resources.extend(shapes.hides_resources().then_some((true,)));
    for function in functions {
        let asks = |inst: Value| module[inst].op.effects().contains(Effects::ASKS_ABOUT_ARGUMENT);
        rules.asks_about_argument.extend(module.insts(function).any(asks).then_some((function,)));
        if !profile.target.has_physical_pointers {
            state_arguments(module, function, &mut rules);
        }
        rules.is_noinline.extend(module[function].attributes.function.forbid_inlining().then_some((function,)));
        let (result, params) = module.types.signature(module[function].signature);
        let passed = || params.iter().copied().chain([result]);
        let needs_tag = !profile.target.has_physical_pointers && passed().any(|ty| is_resource(&module.types, ty));
        rules.passes_resource.extend(needs_tag.then_some((function,)));
        rules.passes_pointer.extend(passed().any(|ty| module.types.is_pointer(ty)).then_some((function,)));
        rules.passes_split_aggregate.extend(passed().any(|ty| shapes.is_split(ty)).then_some((function,)));
    }
    inline_chosen(module, rules, profile)
}

/// States what the calls of `function` are given, and what it does with its own parameters.
fn state_arguments(module: &Module<'_>, function: Function, rules: &mut Inlining) {
    let base = |mut pointer| {
        while let Op::Address { base: value, .. } | Op::Cast { op: Cast::AddrSpace, value } = module.op(pointer) {
            pointer = value;
        }
        module.op(pointer)
    };
    for inst in module.insts(function) {
        match (module.op(inst), callee(module, inst)) {
            (Op::Call(call), Some(callee)) => {
                for &arg in call.args {
                    match base(arg) {
                        Op::Alloca { .. } => rules.given_local.push((callee,)),
                        Op::Param(_) if module.types.is_pointer(module.ty(arg)) => {
                            rules.hands_on.push((function, callee))
                        }
                        Op::Bits(_) if module.types.int_bits(module.ty(arg)).is_some() => {
                            rules.given_constant.push((callee,))
                        }
                        _ => {}
                    }
                }
            }
            (Op::Switch(_), _) => rules.switches.push((function,)),
            _ => {}
        }
    }
}

/// Gives each kernel its own copy of those of `functions` that it reaches.
pub fn specialize(
    module: &mut Module<'_>,
    kernels: impl Iterator<Item = Function>,
    functions: &Set<Function>,
) -> Result<()> {
    for kernel in kernels {
        let mut copies = Map::<Function, Function>::default();
        let mut pending = vec![kernel];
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
            module.check_growth(0)?;
        }
    }
    functions.iter().for_each(|&function| module[function].symbol.removed = true);
    Ok(())
}
