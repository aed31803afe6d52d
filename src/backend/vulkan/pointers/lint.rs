//! Shows users' rules the origins and the decorations, in terms of the module as they first saw it.

use cranelift_entity::EntityRef;

use super::plan::Plan;
use crate::backend::vulkan::abi::{ByAddress, Interface};
use crate::config::profile::Profile;
use crate::datalog::provenance::W;
use crate::diagnostic::Result;
use crate::infer::solve::{self, Goal, Located};
use crate::ir::{Map, Module, Op, Set, Value};
use crate::legalize::advice::successors;

/// An inlined function's parameters are gone, and have the origins of their arguments.
fn add_parameters(module: &Module<'_>, rows: &mut Vec<(Value, Value)>) {
    let mut passed = Map::<Value, Vec<Value>>::default();
    for inst in module.definitions().into_iter().flat_map(|function| module.insts(function)) {
        if let Op::Call(call) = module.op(inst)
            && let Some(callee) = module.as_function(call.callee)
        {
            call.args
                .iter()
                .zip(module[callee].params)
                .for_each(|(&arg, &param)| passed.entry(arg).or_default().push(param));
        }
    }
    let mut known: Set<_> = rows.iter().copied().collect();
    let mut done = 0;
    while let Some(&(pointer, origin)) = rows.get(done) {
        done += 1;
        rows.extend(
            passed.get(&pointer).into_iter().flatten().map(|&param| (param, origin)).filter(|&row| known.insert(row)),
        );
    }
}

/// `before` is `module` ahead of inlining and splitting.
pub fn check(
    mut before: Module<'_>,
    module: &Module<'_>,
    (interface, by_address): (&Interface, &ByAddress),
    plan: &Plan<'_>,
    profile: &Profile<'_>,
) -> Result<()> {
    let functions = before.definitions();
    let values = functions.iter().flat_map(|&it| before[it].params.iter().copied().chain(before.insts(it)));
    let globals = before.live_globals().into_iter().map(|global| before[global].address);
    let pointers = values.chain(globals).filter(|&value| before.types.has_pointer(before.ty(value)));
    let mut pointers = successors(&before, module, pointers);
    pointers.retain(|&(now, _)| plan.graph.has(now));
    let origins = |now| &plan.real_origins[plan.graph.address(now).node.index()];

    let mut sites = Map::default();
    for &(now, then) in pointers.iter().filter(|pair| matches!(before.op(pair.1), Op::Alloca { .. } | Op::Global(_))) {
        sites.extend(origins(now).iter().map(|&origin| (origin, then)));
    }
    let argument = |(origin, data): (_, &crate::rules::vulkan::origin::OriginData)| {
        Some((origin, interface.buffers.get(&data.global()?)?.source.0))
    };
    sites.extend(plan.graph.origins.iter().filter_map(argument));

    let mut located = Located { addresses: by_address.parameters().collect(), ..Located::default() };
    for &(now, then) in &pointers {
        located.origins.extend(origins(now).iter().filter_map(|origin| Some((then, *sites.get(origin)?))));
    }
    add_parameters(&before, &mut located.origins);
    for (origin, &site) in &sites {
        located.decorations.extend(plan.decorations[origin.index()].iter().map(|it| (site, format!("{it:?}"))));
    }
    if profile.options.vulkan.buffers_by_address {
        let kernels = functions.iter().filter(|&&function| before.is_kernel(function));
        let is_buffer = |&param: &Value| {
            before.types.space(before.ty(param)).is_some_and(|it| interface.buffer_spaces.contains(&it))
        };
        located.addresses =
            kernels.flat_map(|&kernel| before[kernel].params.iter().copied().filter(is_buffer)).collect();
    }
    located.origins.sort_unstable();
    located.origins.dedup();
    located.decorations.sort_unstable();
    located.decorations.dedup();
    located.addresses.sort_unstable();
    // Logical addressing needs no pointer types, but a rule may ask for them.
    solve::solve::<W>(&mut before, Goal::Device, &located, profile).map(drop)
}
