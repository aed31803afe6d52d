//! Finds the rest of a refused module's faults, so that one run reports them all.
//!
//! A stage stops at its first fault, which keeps the stages simple and costs a good module nothing.
//! After a refusal, the instruction at fault is set aside and the module goes through again.

use bumpalo::Bump;

use crate::config::options::Options;
use crate::config::timing::Stopwatch;
use crate::diagnostic::{At, Code, Fault};
use crate::ir::{Edit, Function, Module, Op, Place, Type, Value};
use crate::pipeline;

/// The most faults that are reported.
const MOST_FAULTS: usize = 20;
/// The most values that go through again, in all. A large module reports fewer faults, but soon.
const MOST_VALUES: usize = 2_000_000;

/// `first`, and the faults that it hid, in the order of the input.
pub fn all_faults(input: &[u8], options: &Options, first: Fault) -> Vec<Fault> {
    // Users' rules have said all that they have to.
    if first.0.code == Code::Rejected {
        return first.with_others();
    }
    let arena = Bump::new();
    let mut faults = vec![first];
    if local_places(&faults[0]).next().is_none() {
        return faults;
    }
    let Ok(mut module) = pipeline::read(input, &arena, options) else { return faults };
    let in_order: Vec<Value> = module.definitions().into_iter().flat_map(|it| places_in(&module, it)).collect();
    let mut sites = Vec::from_iter(site(&module, &faults[0]));
    for _ in 1..MOST_FAULTS.min(MOST_VALUES / module.values.len().max(1)) {
        if !sites.last().is_some_and(|&last| set_aside(&mut module, last)) {
            break;
        }
        let scratch = Bump::new();
        let Err(fault) = pipeline::translate(module.clone().move_to(&scratch), options, Stopwatch::default()) else {
            break;
        };
        // What has been set aside may be the very pointer that went into an integer.
        if fault.0.code == Code::PointerFromInteger && faults[0].0.code != Code::PointerFromInteger
            || fault.0.code == Code::InvalidFact
        {
            break;
        }
        let Some(next) = site(&module, &fault).filter(|next| !sites.contains(next)) else { break };
        sites.push(next);
        faults.push(fault);
    }
    faults.sort_by_cached_key(|fault| local_places(fault).next().map(|at| in_order.iter().position(|&it| it == at)));
    faults
}

/// A function, its parameters and its instructions. Their ids do not tell the order of the input.
fn places_in(module: &Module<'_>, function: Function) -> impl Iterator<Item = Value> {
    let data = &module[function];
    [data.address].into_iter().chain(data.params.iter().copied()).chain(module.insts(function))
}

/// Where the fault is, if it is of a kind that leaves the rest of the module sound.
fn local_places(Fault(details): &Fault) -> impl Iterator<Item = Value> {
    let is_local = !matches!(details.code, Code::InvalidIr | Code::Limit | Code::Internal);
    details.labels.iter().map_while(move |label| match label.0 {
        At::Place(Place(value)) if is_local => Some(value),
        _ => None,
    })
}

/// What to set aside. A parameter would take its whole function along, so an instruction that uses it comes first.
fn site(module: &Module<'_>, fault: &Fault) -> Option<Value> {
    let is_parameter = |&value: &Value| module.values.get(value).is_some_and(|it| matches!(it.op, Op::Param(_)));
    local_places(fault).min_by_key(is_parameter)
}

/// Takes out the instruction `value`, or else the body of its function. Tells whether there was one.
fn set_aside(module: &mut Module<'_>, value: Value) -> bool {
    let has_it = |&function: &Function| places_in(module, function).any(|it| it == value);
    let Some(function) = module.definitions().into_iter().find(has_it) else { return false };
    let op = module.op(value);
    if op.is_terminator() || matches!(op, Op::Param(_) | Op::Function(_)) {
        let block = module.add_block();
        let end = module.add_value(Type::VOID, Op::Unreachable, Place::NOWHERE);
        module[block].insts.push(end);
        module[function].blocks = vec![block];
        return true;
    }
    // One report is enough for all the calls to a function that is missing.
    let missing = declared_callee(module, value);
    let edited = module.edit_all(|builder, inst| {
        let goes = inst == value || (missing.is_some() && declared_callee(builder, inst) == missing);
        Ok(match builder.ty(inst) {
            _ if !goes => Edit::Keep,
            Type::VOID => Edit::Remove,
            ty => Edit::Replace(builder.undef(ty)),
        })
    });
    edited.is_ok()
}

fn declared_callee(module: &Module<'_>, inst: Value) -> Option<Function> {
    let Op::Call(call) = module.op(inst) else { return None };
    module.as_function(call.callee).filter(|&callee| module[callee].blocks.is_empty())
}
