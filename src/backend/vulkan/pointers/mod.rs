//! Takes pointers to what logical addressing can express.
//!
//! Vulkan has no pointer casts and no pointers in memory. Two steps get there, each decided in `rules/vulkan/`:
//!
//! 1. Reduce each resource to an **origin** and an offset. Both are integers, so they can be merged,
//!    stored and passed like any other.
//! 2. Choose a **view** of each origin, and make each load and store fit it.

mod affine;
mod block;
mod explain;
mod explain_addresses;
mod facts;
mod graph;
pub mod lint;
mod merge;
mod path_compression;
pub mod plan;
mod refine;
mod refusal;
pub mod rewrite;
pub mod round_trips;
mod tags;

use self::plan::{Outcome, Plan};
use super::abi::{ByAddress, Interface};
use crate::config::profile::Profile;
use crate::diagnostic::Result;
use crate::ir::{Cast, Function, Global, Module, Op, Value};
use crate::legalize::advice::Advice;
use crate::legalize::inlining;

/// Whether the rules can find anything to pass by address. That takes a pointer that is compared, turned into an
/// integer or kept in memory.
pub fn may_observe(module: &Module<'_>) -> bool {
    let has_pointer = |value| module.types.has_pointer(module.ty(value));
    let observes = |op: &Op<'_>| match *op {
        Op::Compare { left: value, .. } | Op::Store { value, .. } => has_pointer(value),
        Op::Cast { op, .. } => op == Cast::PtrToInt,
        Op::Copy(copy) => copy.may_overlap,
        _ => false,
    };
    let takes_struct = |function: Function| {
        let passed = module[function].attributes.params.iter().flat_map(|it| it.ty("byval").or(it.ty("byref")));
        let params = module[function].params.iter().map(|&param| module.ty(param));
        passed.chain(params).any(|ty| module.types.is_aggregate(ty) && module.types.has_pointer(ty))
    };
    let is_table = |global: Global| matches!(module[global].initializer.map(|it| module.op(it)), Some(op) if !matches!(op, Op::Data(_) | Op::Zero | Op::Undef | Op::Poison | Op::Bits(_)));
    !module.definitions_with(observes).is_empty()
        || module.definitions().into_iter().any(takes_struct)
        || module.live_globals().into_iter().any(is_table)
}

/// Finds the origins and chooses their views. The rules may first have variables merged, and functions copied.
///
/// Where they find more that must be passed by address, that is added to `by_address`, and there is no plan.
pub fn solve<'a>(
    module: &mut Module<'a>,
    interface: &Interface,
    advice: &Advice,
    by_address: &mut ByAddress,
    profile: &Profile<'_>,
) -> Result<Option<Box<Plan<'a>>>> {
    let mut parts: Vec<(Value, Global)> = Vec::new();
    loop {
        match plan::plan(module, interface, advice, profile)? {
            Outcome::Ready(plan) => {
                profile.question.inspect(|question| explain::answer(question, module, &plan));
                return Ok(Some(plan));
            }
            Outcome::ByAddress(mut globals) => {
                while let Some(global) = globals.pop() {
                    let count = globals.len();
                    globals.extend(parts.iter().filter(|part| part.0 == module[global].address).map(|part| part.1));
                    if globals.len() == count {
                        by_address.add(interface, global);
                    }
                }
                return Ok(None);
            }
            Outcome::Merge(groups) => merge::merge(module, &groups, &mut parts)?,
            Outcome::Specialize(functions) => {
                let kernels = interface.kernels.iter().map(|kernel| kernel.function);
                inlining::specialize(module, kernels, &functions)?;
            }
        }
    }
}
