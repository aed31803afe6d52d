//! Tells the rules how pointers move, and reads back what each indirect call may reach.

use super::Analysis;
use crate::config::profile::Profile;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Cast, Function, Map, Module, Op, Set, Type, Value};
use crate::rules::legalize::calls::Callees;
use crate::transform::reachability::is_exported;

/// The definitions that indirect calls may reach. Each call has some, in one table or the other.
#[derive(Default)]
pub struct Candidates {
    /// By call.
    pub known: Map<Value, Vec<Function>>,
    /// The calls that may also reach all of their type in `at_large`.
    pub open: Set<Value>,
    /// By type.
    pub at_large: Map<Type, Vec<Function>>,
}

pub fn find(module: &Module<'_>, analysis: &Analysis, profile: &Profile<'_>) -> Result<Candidates> {
    let mut rules = facts(module, analysis);
    rules.run();
    profile.report(module, &rules);
    rules.may_reach.sort_unstable();
    rules.open_call.sort_unstable();
    rules.at_large.sort_unstable();
    let defined = |call: Value, callee: Function| {
        if !module[callee].blocks.is_empty() {
            return Ok(callee);
        }
        let message = format!("this call may reach `@{}`, which is only declared", module[callee].symbol.name);
        Err(Fault::new(Code::IndirectCall, message).at(module[call].place))
    };

    let mut found = Candidates::default();
    for &(call, callee) in &rules.may_reach {
        found.known.entry(call).or_default().push(defined(call, callee)?);
    }
    let first_calls: Map<Type, Value> = rules.open_call.iter().rev().map(|&(call, ty)| (ty, call)).collect();
    for &(ty, callee) in &rules.at_large {
        if let Some(&call) = first_calls.get(&ty) {
            found.at_large.entry(ty).or_default().push(defined(call, callee)?);
        }
    }
    found.open = rules.open_call.iter().filter(|row| found.at_large.contains_key(&row.1)).map(|row| row.0).collect();
    let is_stranded = |call: &Value| !found.known.contains_key(call) && !found.open.contains(call);
    if let Some(call) = rules.call_through.iter().map(|row| row.0).find(is_stranded) {
        let message = "no function of the module can be the target of this call";
        return Err(Fault::new(Code::IndirectCall, message).at(module[call].place));
    }
    Ok(found)
}

fn facts(module: &Module<'_>, analysis: &Analysis) -> Callees {
    let mut rules = Callees::default();
    for &address in &analysis.addresses {
        let row = module.as_function(address).map(|function| (address, function, module[function].signature));
        rules.function_address.extend(row);
    }
    for data in module.globals.values().filter(|data| !data.symbol.removed) {
        rules.leaks.extend(data.initializer.map(|initializer| (initializer,)));
    }
    for &constant in &analysis.expressions {
        module[constant].op.for_each_operand(|part| rules.leaks.push((part,)));
    }
    // Each definition's `ret` instructions pass their pointers on to the first of them, and that to the calls.
    let mut results = Map::<Function, Value>::default();
    let mut calls = Vec::new();
    for function in module.definitions() {
        let data = &module[function];
        let has_unknown_callers = is_exported(&data.symbol) || analysis.addresses.binary_search(&data.address).is_ok();
        if has_unknown_callers {
            rules.found.extend(data.params.iter().map(|&param| (param,)));
        }
        for inst in module.insts(function) {
            if let Op::Return(Some(value)) = module.op(inst) {
                rules.copied.push((value, *results.entry(function).or_insert(inst)));
                rules.leaks.extend(has_unknown_callers.then_some((value,)));
            } else {
                add_instruction(module, inst, &mut rules);
            }
            if let Op::Call(call) = module.op(inst) {
                calls.extend(module.as_function(call.callee).map(|callee| (inst, callee)));
            }
        }
    }
    rules.copied.extend(calls.into_iter().filter_map(|(call, callee)| Some((*results.get(&callee)?, call))));
    rules
}

fn add_instruction(module: &Module<'_>, inst: Value, rules: &mut Callees) {
    let is_pointer = |value| module.types.is_pointer(module.ty(value));
    let op = module.op(inst);
    let is_followed = match op {
        Op::Phi(_) | Op::Select { .. } | Op::Freeze(_) | Op::Cast { op: Cast::AddrSpace, .. } => {
            op.for_each_operand(|source| rules.copied.extend(is_pointer(source).then_some((source, inst))));
            true
        }
        Op::Compare { .. } => true,
        Op::Call(call) => match module.as_function(call.callee) {
            Some(callee) if !module[callee].blocks.is_empty() && super::is_plain(module, call) => {
                rules.copied.extend(call.args.iter().copied().zip(module[callee].params.iter().copied()));
                true
            }
            Some(callee) => {
                rules.found.extend(module[callee].params.iter().map(|&param| (param,)));
                false
            }
            None => {
                rules.call_through.push((inst, call.callee, call.signature));
                false
            }
        },
        _ => false,
    };
    if !is_followed {
        let mut is_callee = matches!(op, Op::Call(_));
        op.for_each_operand(|operand| {
            rules.leaks.extend((!std::mem::take(&mut is_callee) && is_pointer(operand)).then_some((operand,)));
        });
        rules.found.extend(is_pointer(inst).then_some((inst,)));
    }
}
