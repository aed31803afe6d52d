//! Brings each trap into the kernel that it must end.
//!
//! SPIR-V cannot abort, so [`super::intrinsics`] makes a `return` of a trap. That ends the thread only in the
//! kernel itself, so every call that may trap is inlined first.

use super::inline::inline_calls;
use crate::diagnostic::Result;
use crate::ir::{Function, Map, Module, Op, Set, Value};
use crate::profile::Profile;

pub fn inline_callers(module: &mut Module<'_>, profile: &Profile<'_>) -> Result<()> {
    let mut pending = module.live_functions();
    pending.retain(|&function| matches!(module[function].symbol.name.0, b"llvm.trap" | b"llvm.ubsantrap"));
    if pending.is_empty() {
        return Ok(());
    }
    let mut calls_to = Map::<Function, Vec<(Function, Value)>>::default();
    for caller in module.definitions() {
        for inst in module.insts(caller) {
            if let Op::Call(call) = module.op(inst)
                && let Some(callee) = module.as_function(call.callee)
            {
                calls_to.entry(callee).or_default().push((caller, inst));
            }
        }
    }
    let mut trapping = Set::default();
    while let Some(callee) = pending.pop() {
        for (caller, call) in calls_to.remove(&callee).unwrap_or_default() {
            trapping.extend((!module[callee].blocks.is_empty()).then_some(call));
            pending.push(caller);
        }
    }
    inline_calls(module, &trapping, &profile.options.limits)
}
