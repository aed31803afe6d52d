//! Turns local variables into SSA values, so that unoptimised input looks like any other.
//!
//! A local whose address goes nowhere is split into the pieces that are accessed, and each piece is
//! promoted. That may free a local whose address the first one held, so the work goes in rounds.
//! Only types that the function already has appear, so this may run again on lowered code.

mod analysis;
mod hoist;
mod split;
mod ssa;

use self::analysis::{Analysis, Verdict};
use self::ssa::Ssa;
use crate::config::profile::Profile;
use crate::diagnostic::Result;
use crate::ir::{Function, Module, Op, Value};

/// What is still in memory after this many rounds stays there.
const ROUNDS: usize = 12;

/// Promotes what it can, and moves the other locals of fixed size to the top of the entry block.
pub fn locals(module: &mut Module<'_>, _: &Profile<'_>) -> Result<()> {
    module.definitions().into_iter().try_for_each(|function| locals_of(module, function).map(drop))
}

/// The same in one function. Returns whether it has fewer locals than before, or other ones.
pub fn locals_of(module: &mut Module<'_>, function: Function) -> Result<bool> {
    let before = hoist::static_allocas(module, function)?;
    let mut allocas = before.clone();
    for _ in 0..ROUNDS {
        if allocas.is_empty() || !round(module, function, &allocas)? {
            break;
        }
        allocas = hoist::static_allocas(module, function)?;
    }
    Ok(!module[module[function].blocks[0]].insts.starts_with(&before))
}

/// Promotes just these locals, which are only loaded and stored whole.
pub fn variables(module: &mut Module<'_>, function: Function, allocas: &[Value]) -> Result<()> {
    round(module, function, allocas).map(drop)
}

/// Returns whether another round may find more.
fn round(module: &mut Module<'_>, function: Function, allocas: &[Value]) -> Result<bool> {
    let analysis = Analysis::new(module, function, allocas);
    let with_verdict =
        |verdict| (0..allocas.len()).filter(|&local| analysis.verdict(local) == verdict).collect::<Vec<_>>();
    let whole = with_verdict(Verdict::Whole);
    let in_parts = with_verdict(Verdict::InParts);
    let mut frees_more = false;
    if !whole.is_empty() {
        let mut ssa = Ssa::new(function);
        for local in whole {
            if ssa.promote(module, allocas[local], analysis.accesses(local)) {
                ssa.remove(analysis.helpers(local));
                frees_more |= analysis.holds_address(local);
            }
        }
        ssa.finish(module);
    }
    let is_sized_late =
        |inst: Value| matches!(module[inst].op, Op::Alloca { count: Some(count), .. } if module[count].is_constant);
    frees_more |= analysis.has_dynamic_allocas && module.insts(function).any(is_sized_late);
    Ok(split::split(module, function, allocas, &analysis, &in_parts)? || frees_more)
}
