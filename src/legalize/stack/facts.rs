//! Finds the cycles of calls, and asks the rules about them.

use cranelift_entity::EntityRef;

use super::refusal;
use crate::config::profile::Profile;
use crate::diagnostic::Result;
use crate::ir::flow::Graph;
use crate::ir::{Effects, Function, Map, Module, Op, Set, Value};
use crate::legalize::report;
use crate::rules::legalize::stack::Cycles;
use crate::transform::by_value;
use crate::transform::reachability::is_exported;

#[derive(Default)]
pub struct Cycle {
    pub functions: Vec<Function>,
    /// Those that are called from outside.
    pub entries: Vec<Function>,
    /// The class of each parameter that is the same in all frames.
    pub invariants: Map<Value, usize>,
}

pub fn find_cycles(module: &mut Module<'_>, profile: &Profile<'_>) -> Result<Vec<Cycle>> {
    let mut rules = Cycles::default();
    for function in module.definitions() {
        let data = &module[function];
        rules.is_visible.extend((data.entry_point.is_some() || is_exported(&data.symbol)).then_some((function,)));
        for inst in module.insts(function) {
            match module.op(inst) {
                Op::Call(call) => {
                    rules.call_site.extend(module.as_function(call.callee).map(|it| (inst, function, it)))
                }
                Op::Spirv(spirv) => rules.is_visible.extend(spirv.named_functions().map(|named| (named,))),
                _ => {}
            }
            rules
                .convergent
                .extend(module[inst].op.effects().contains(Effects::CONVERGENT).then_some((inst, function)));
        }
    }
    let edges = Vec::from_iter(rules.call_site.iter().map(|call| (call.1.index(), call.2.index())));
    let graph = Graph::new(module.functions.len(), &edges);
    let components = graph.components();
    let on_cycle = graph.on_cycle();
    let members = module.definitions().into_iter().filter(|function| on_cycle[function.index()]);
    rules.in_cycle = members.map(|function| (function, components[function.index()])).collect();
    let is_inner = |caller: Function, callee: Function| components[caller.index()] == components[callee.index()];
    for &(function, _) in &rules.in_cycle {
        by_value::copy_at_calls_in(module, function, |callee| is_inner(function, callee))?;
    }
    let inner_calls = Vec::from_iter(rules.call_site.iter().copied().filter(|call| is_inner(call.1, call.2)));
    state_parameters(module, &inner_calls, &mut rules);
    rules.run();
    profile.report(module, &rules);

    if let Some(&(function, site)) = rules.refused.iter().min() {
        let fault = refusal::show_cycle(module, function, &inner_calls);
        return Err(fault.label(module[site].place, "threads must come to this together"));
    }
    if let Some(&(function, _)) = rules.in_cycle.first().filter(|_| !report::can_report(module, profile)) {
        return Err(refusal::show_cycle(module, function, &inner_calls));
    }
    let entries: Set<Function> = rules.enters_cycle.iter().map(|row| row.0).collect();
    let invariants: Map<Value, usize> = rules.invariant.iter().copied().collect();
    rules.in_cycle.sort_by_key(|row| row.1);
    let cycle = |rows: &[(Function, usize)]| {
        let functions = Vec::from_iter(rows.iter().map(|row| row.0));
        let params = functions.iter().flat_map(|&function| module[function].params);
        Cycle {
            entries: functions.iter().copied().filter(|function| entries.contains(function)).collect(),
            invariants: params.filter_map(|param| Some((*param, *invariants.get(param)?))).collect(),
            functions,
        }
    };
    Ok(rules.in_cycle.chunk_by(|one, other| one.1 == other.1).map(cycle).collect())
}

/// Parameters that `calls` pass for one another are in one class.
fn state_parameters(module: &Module<'_>, calls: &[(Value, Function, Function)], rules: &mut Cycles) {
    let params =
        rules.in_cycle.iter().flat_map(|&(function, _)| module[function].params.iter().map(move |&it| (it, function)));
    let params = Vec::from_iter(params);
    let positions: Map<Value, usize> = params.iter().map(|row| row.0).zip(0..).collect();
    let mut edges = Vec::new();
    let mut recomputed = Vec::new();
    for &(site, _, callee) in calls {
        let Op::Call(call) = module.op(site) else { continue };
        for (arg, param) in call.args.iter().zip(module[callee].params) {
            match positions.get(arg) {
                Some(&from) => edges.extend([(from, positions[param]), (positions[param], from)]),
                None => recomputed.push(positions[param]),
            }
        }
    }
    let classes = Graph::new(params.len(), &edges).components();
    rules.recomputed = recomputed.into_iter().map(|position| (classes[position],)).collect();
    rules.cycle_parameter =
        params.into_iter().zip(classes).map(|((param, function), class)| (param, function, class)).collect();
}
