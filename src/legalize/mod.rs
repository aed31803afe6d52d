//! Takes a lowered module to what logical addressing can express.
//!
//! Vulkan has no pointer casts, no pointers in memory and no resources in aggregates. Three steps get
//! there, each decided in `rules/`:
//!
//! 1. **Split** aggregates by their shapes, and turn kernels' parameters into bindings.
//! 2. Reduce each resource to an **origin** and an offset. Both are integers, so they can be merged,
//!    stored and passed like any other.
//! 3. Choose a **view** of each origin, and make each load and store fit it.

mod advice;
mod block;
mod calls;
mod constants;
mod facts;
mod geometry;
mod graph;
mod index;
mod inquiry;
mod interface;
mod layout;
mod logical;
mod merge;
mod opencl;
mod origin;
mod plan;
mod programs;
mod reach;
mod refine;
mod refusal;
mod shapes;
mod shortcuts;
mod split;
mod tags;

use bumpalo::Bump;

use self::advice::Advice;
pub use self::inquiry::Inquiry;
use self::interface::Interface;
pub use self::opencl::for_opencl;
use self::plan::Outcome;
use self::shapes::Shapes;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Module, Type, verify};
use crate::lower::{dead_code, promote};
use crate::profile::Profile;
use crate::rules::inlining::Inlining;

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
    let inlined = calls::inline(&mut module, Inlining::default(), &shapes, profile)?;
    calls::copy_arguments(&mut module)?;
    let mut interface = Interface::new(&mut module, &shapes, profile)?;
    let split = split::split_values(&mut module, &shapes, profile)?;
    if inlined || split || interface.has_copied_arguments {
        promote::locals(&mut module, profile)?;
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
                calls::specialize(&mut module, kernels, &functions, profile)?;
            }
        }
    };
    profile.stopwatch.lap("solve", &module);
    inquiry.inspect(|inquiry| inquiry.origins(&module, &plan));
    logical::rewrite(&mut module, &mut plan, &mut interface, profile)?;
    interface.add_records(&mut module);
    Ok(Legalized { module, interface, warnings: plan.warnings })
}
