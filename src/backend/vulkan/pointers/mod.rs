//! Takes a lowered module to what logical addressing can express.
//!
//! Vulkan has no pointer casts, no pointers in memory and no resources in aggregates. Three steps get
//! there, each decided in `rules/`:
//!
//! 1. **Split** aggregates by their shapes, and turn kernels' parameters into bindings.
//! 2. Reduce each resource to an **origin** and an offset. Both are integers, so they can be merged,
//!    stored and passed like any other.
//! 3. Choose a **view** of each origin, and make each load and store fit it.

mod affine;
pub mod block;
mod constants;
pub mod explain;
mod facts;
mod graph;
mod merge;
mod path_compression;
mod plan;
mod refine;
mod refusal;
mod rewrite;
pub mod round_trips;
mod tags;

use bumpalo::Bump;

pub use self::explain::Inquiry;
use self::plan::Outcome;
use super::abi::Interface;
pub use crate::backend::opencl::resources::for_opencl;
use crate::config::profile::Profile;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Module, Type, verify};
use crate::legalize::advice::Advice;
use crate::legalize::inlining;
use crate::legalize::shapes::Shapes;
use crate::legalize::split;
use crate::rules::legalize::inlining::Inlining;
use crate::transform::{dead_code, sroa};

pub struct Legalized<'a> {
    pub module: Module<'a>,
    pub interface: Interface,
    pub warnings: Vec<Fault>,
}

/// An `inquiry` gets its answers on the way.
pub fn for_vulkan<'a: 'b, 'b>(
    mut module: Module<'a>,
    profile: &Profile<'_>,
    inquiry: Option<&Inquiry>,
    arena: &'b Bump,
) -> Result<Legalized<'b>> {
    if [Type::I32, Type::I64].into_iter().any(|word| module.types.size(word) != module.types.store_size(word)) {
        let fault = Fault::new(Code::UnsupportedTarget, "the data layout pads `i32` or `i64`, which Vulkan cannot");
        return Err(fault.help("compile for `spir` or `spir64`"));
    }
    let advice = Advice::new(&mut module, profile)?;
    let shapes = Shapes::new(&module, &advice, inquiry.is_some(), profile);
    inquiry.inspect(|inquiry| inquiry.split(&module, &shapes, &advice));
    let inlined = inlining::inline(&mut module, Inlining::default(), &shapes, profile)?;
    inlining::copy_arguments(&mut module)?;
    let mut interface = Interface::new(&mut module, &shapes, profile)?;
    let split = split::split_values(&mut module, &shapes, profile)?;
    if inlined || split || interface.has_copied_arguments {
        sroa::locals(&mut module, profile)?;
    }
    module.definitions().into_iter().for_each(|function| dead_code::remove(&mut module, function));
    profile.stopwatch.lap("split", &module);
    verify::between_stages(&module)?;

    let mut module = module.move_to(arena);
    let mut plan = loop {
        match plan::plan(&mut module, &interface, &advice, profile)? {
            Outcome::Ready(plan) => break plan,
            Outcome::Merge(groups) => merge::merge(&mut module, &groups)?,
            Outcome::Specialize(functions) => {
                let kernels = interface.kernels.iter().map(|kernel| kernel.function);
                inlining::specialize(&mut module, kernels, &functions, profile)?;
            }
        }
    };
    profile.stopwatch.lap("solve", &module);
    inquiry.inspect(|inquiry| inquiry.origins(&module, &plan));
    rewrite::rewrite(&mut module, &mut plan, &mut interface, profile)?;
    interface.add_records(&mut module);
    Ok(Legalized { module, interface, warnings: plan.warnings })
}
