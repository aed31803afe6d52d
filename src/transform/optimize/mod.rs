//! Simplifies what inlining and splitting have exposed, and unoptimised input. It is no second LLVM.
//!
//! A Vulkan driver inlines every call as well, but decides what stays in registers before it has learnt that most of a
//! callee's branches are dead.

mod bits;
mod fold;
mod propagate;

use self::propagate::Known;
use super::{dead_code, sroa};
use crate::diagnostic::Result;
use crate::ir::{Function, Module, Op, flow};

/// A constant index may free a local, whose values are then constants in their turn. So the work goes in rounds.
const ROUNDS: usize = 4;

/// Leaves no dead code.
pub fn all(module: &mut Module<'_>) -> Result<()> {
    let mut known = Known::default();
    module.definitions().into_iter().try_for_each(|it| function(module, it, &mut known))
}

fn function(module: &mut Module<'_>, function: Function, known: &mut Known) -> Result<()> {
    let has_locals =
        |module: &Module<'_>| matches!(module.op(module[module[function].blocks[0]].insts[0]), Op::Alloca { .. });
    sroa::locals_of(module, function)?;
    for _ in 0..ROUNDS {
        known.learn(module, function);
        if fold::fold(module, function, known)? {
            flow::tidy(module, function);
            flow::join_blocks(module, function);
        }
        dead_code::remove(module, function);
        if !(has_locals(module) && sroa::locals_of(module, function)?) {
            return Ok(());
        }
    }
    dead_code::remove(module, function);
    Ok(())
}
