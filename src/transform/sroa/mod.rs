//! Turns local variables into SSA values, so that unoptimised input looks like any other.
//!
//! A local whose address goes nowhere is split into the pieces that are accessed, and each piece is
//! promoted. That may free a local whose address the first one held, so the work goes in rounds.
//! Only types that the function already has appear, so this may run again on lowered code.

mod hoist;
mod split;
mod ssa;
mod survey;

use self::ssa::Ssa;
use self::survey::{Survey, Verdict};
use crate::config::profile::Profile;
use crate::diagnostic::Result;
use crate::ir::{Function, Module, Op, Value};

/// What is still in memory after this many rounds stays there.
const ROUNDS: usize = 12;

/// Promotes what it can, and moves the other locals of fixed size to the top of the entry block.
pub fn locals(module: &mut Module<'_>, _: &Profile<'_>) -> Result<()> {
    for function in module.definitions() {
        for _ in 0..ROUNDS {
            let allocas = hoist::static_allocas(module, function)?;
            if allocas.is_empty() || !round(module, function, &allocas)? {
                break;
            }
        }
    }
    Ok(())
}

/// Promotes just these locals, which are only loaded and stored whole.
pub fn variables(module: &mut Module<'_>, function: Function, allocas: &[Value]) -> Result<()> {
    round(module, function, allocas).map(drop)
}

/// Returns whether another round may find more.
fn round(module: &mut Module<'_>, function: Function, allocas: &[Value]) -> Result<bool> {
    let survey = Survey::new(module, function, allocas);
    let with_verdict =
        |verdict| (0..allocas.len()).filter(|&local| survey.verdict(local) == verdict).collect::<Vec<_>>();
    let (whole, in_parts) = (with_verdict(Verdict::Whole), with_verdict(Verdict::InParts));
    let mut frees_more = false;
    if !whole.is_empty() {
        let mut ssa = Ssa::new(function);
        for local in whole {
            if ssa.promote(module, allocas[local], survey.accesses(local)) {
                ssa.remove(survey.helpers(local));
                frees_more |= survey.holds_address(local);
            }
        }
        ssa.finish(module);
    }
    let is_sized_late =
        |inst: Value| matches!(module[inst].op, Op::Alloca { count: Some(count), .. } if module[count].is_constant);
    frees_more |= survey.has_dynamic_allocas && module.insts(function).any(is_sized_late);
    Ok(split::split(module, function, allocas, &survey, &in_parts)? || frees_more)
}
