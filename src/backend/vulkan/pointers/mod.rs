//! Takes pointers to what logical addressing can express.
//!
//! Vulkan has no pointer casts and no pointers in memory. Two steps get there, each decided in `rules/vulkan/`:
//!
//! 1. Reduce each resource to an **origin** and an offset. Both are integers, so they can be merged,
//!    stored and passed like any other.
//! 2. Choose a **view** of each origin, and make each load and store fit it.

mod affine;
mod block;
mod constants;
mod explain;
mod facts;
mod graph;
mod merge;
mod path_compression;
mod plan;
mod refine;
mod refusal;
pub mod rewrite;
pub mod round_trips;
mod tags;

use self::plan::{Outcome, Plan};
use super::abi::Interface;
use crate::config::profile::Profile;
use crate::diagnostic::Result;
use crate::ir::Module;
use crate::legalize::advice::Advice;
use crate::legalize::inlining;

/// Finds the origins and chooses their views. The rules may first have variables merged, and functions copied.
pub fn solve<'a>(
    module: &mut Module<'a>,
    interface: &Interface,
    advice: &Advice,
    profile: &Profile<'_>,
) -> Result<Box<Plan<'a>>> {
    loop {
        match plan::plan(module, interface, advice, profile)? {
            Outcome::Ready(plan) => {
                profile.question.inspect(|question| explain::answer(question, module, &plan));
                return Ok(plan);
            }
            Outcome::Merge(groups) => merge::merge(module, &groups)?,
            Outcome::Specialize(functions) => {
                let kernels = interface.kernels.iter().map(|kernel| kernel.function);
                inlining::specialize(module, kernels, &functions, profile)?;
            }
        }
    }
}
