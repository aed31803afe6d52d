//! Tells the rules how pointers move, and reads back what each indirect call may reach.

use super::Survey;
use crate::Limits;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Cast, Function, Map, Module, Op, Value};
use crate::lower::reach::is_exported;
use crate::rules::calls::Callees;

/// About how many values one arm of a dispatch takes.
const VALUES_PER_ARM: usize = 4;

/// The definitions that each indirect call may reach. No list is empty.
pub fn find(module: &Module<'_>, survey: &Survey, limits: &Limits) -> Result<Map<Value, Vec<Function>>> {
    let mut rules = facts(module, survey);
    rules.run();
    if module.values.len() + VALUES_PER_ARM * rules.candidate.len() > limits.values {
        let message = format!("making indirect calls direct passes the limit of {} values", limits.values);
        return Err(Fault::new(Code::Limit, message));
    }
    rules.candidate.sort_unstable();
    let mut candidates = Map::<Value, Vec<Function>>::default();
    for &(call, callee) in &rules.candidate {
        if module[callee].blocks.is_empty() {
            let message = format!("this call may reach `@{}`, which is only declared", module[callee].symbol.name);
            return Err(Fault::new(Code::IndirectCall, message).at(module[call].place));
        }
        candidates.entry(call).or_default().push(callee);
    }
    if let Some(&(call, ..)) = rules.indirect_call.iter().find(|row| !candidates.contains_key(&row.0)) {
        let message = "no function of the module can be the target of this call";
        return Err(Fault::new(Code::IndirectCall, message).at(module[call].place));
    }
    Ok(candidates)
}

fn facts(module: &Module<'_>, survey: &Survey) -> Callees {
    let mut rules = Callees::default();
    for &address in &survey.addresses {
        let row = module.as_function(address).map(|function| (address, function, module[function].signature));
        rules.function_address.extend(row);
    }
    for data in module.globals.values().filter(|data| !data.symbol.removed) {
        rules.lost.extend(data.initializer.map(|initializer| (initializer,)));
    }
    for &constant in &survey.expressions {
        module[constant].op.for_each_operand(|part| rules.lost.push((part,)));
    }
    // Each definition's `ret` instructions pass their pointers on to the first of them, and that to the calls.
    let mut results = Map::<Function, Value>::default();
    for function in module.definitions() {
        let data = &module[function];
        let has_unknown_callers = is_exported(&data.symbol) || survey.addresses.binary_search(&data.address).is_ok();
        if has_unknown_callers {
            rules.found.extend(data.params.iter().map(|&param| (param,)));
        }
        for inst in module.insts(function) {
            if let Op::Return(Some(value)) = module.op(inst) {
                rules.copied.push((value, *results.entry(function).or_insert(inst)));
                rules.lost.extend(has_unknown_callers.then_some((value,)));
            } else {
                add_instruction(module, inst, &mut rules);
            }
        }
    }
    rules.copied.extend(survey.calls.iter().filter_map(|(_, callee, call)| Some((*results.get(callee)?, *call))));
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
                rules.indirect_call.push((inst, call.callee, call.signature));
                false
            }
        },
        _ => false,
    };
    if !is_followed {
        let mut is_callee = matches!(op, Op::Call(_));
        op.for_each_operand(|operand| {
            rules.lost.extend((!std::mem::take(&mut is_callee) && is_pointer(operand)).then_some((operand,)));
        });
        rules.found.extend(is_pointer(inst).then_some((inst,)));
    }
}
