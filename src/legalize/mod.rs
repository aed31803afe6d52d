//! Takes a lowered module to what logical addressing can express.
//!
//! Vulkan has no pointer casts, no pointers in memory and no resources in aggregates. Three steps get
//! there, each decided in `rules/`:
//!
//! 1. **Split** aggregates by their shapes, and turn kernels' parameters into bindings.
//! 2. Reduce each resource to an **origin** and an offset. Both are integers, so they can be merged,
//!    stored and passed like any other.
//! 3. Choose a **view** of each origin, and make each load and store fit it.

mod block;
mod calls;
mod constants;
mod facts;
mod geometry;
mod graph;
mod index;
mod inquiry;
pub mod interface;
mod layout;
mod logical;
mod opencl;
mod origin;
mod plan;
mod reach;
mod refusal;
mod shortcuts;
mod split;

use bumpalo::Bump;

pub use self::calls::{CallTerm, within_budget};
use self::geometry::Widths;
pub use self::inquiry::Inquiry;
use self::interface::Interface;
use self::layout::is_resource;
pub use self::opencl::for_opencl;
use self::plan::Outcome;
use self::split::Shapes;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Module, Type, Types, verify};
use crate::lower::{dead_code, promote};
use crate::profile::Profile;
use crate::rules::inlining::Inlining;
use crate::{Feature, Limits};

pub struct Legalized<'a> {
    pub module: Module<'a>,
    pub interface: Interface,
    pub warnings: Vec<Fault>,
}

pub fn for_vulkan<'a: 'b, 'b>(mut module: Module<'a>, profile: &Profile<'_>, arena: &'b Bump) -> Result<Legalized<'b>> {
    let limits = &profile.options.limits;
    let shapes = Shapes::new(&module, is_resource, profile);
    let inlined = calls::inline(&mut module, Inlining::default(), &shapes, is_resource, profile)?;
    calls::copy_arguments(&mut module)?;
    let mut interface = Interface::new(&mut module, &shapes, profile)?;
    let split = split::split_values(&mut module, &shapes, limits)?;
    if inlined || split || interface.has_copied_arguments {
        promote::locals(&mut module, profile)?;
    }
    module.definitions().into_iter().for_each(|function| dead_code::remove(&mut module, function));
    profile.stopwatch.lap("split", &module);
    verify::between_stages(&module)?;

    let mut module = module.move_to(arena);
    let widths = widths(&module.types, profile);
    let mut plan = loop {
        match plan::plan(&mut module, &interface, widths, profile)? {
            Outcome::Ready(plan) => break plan,
            Outcome::Specialize(functions) => {
                calls::specialize(
                    &mut module,
                    interface.kernels.iter().map(|kernel| kernel.function),
                    &functions,
                    limits,
                )?;
            }
        }
    };
    profile.stopwatch.lap("solve", &module);
    profile.inquiry.inspect(|inquiry| inquiry.origins(&module, &plan));
    logical::rewrite(&mut module, &mut plan, &mut interface, limits)?;
    interface.add_records(&mut module);
    Ok(Legalized { module, interface, warnings: plan.warnings })
}

fn widths(types: &Types<'_>, profile: &Profile<'_>) -> Widths {
    // DXIL's minimum precision pads narrow integers to a word, so no array of them covers its bytes.
    let has = |&&(feature, ty): &&(Feature, Type)| profile.has(feature) && types.size(ty) == types.store_size(ty);
    let mask = |optional: &[(Feature, Type)]| optional.iter().filter(has).map(|it| types.size(it.1)).sum::<u64>();
    Widths {
        computed: 4 | mask(&[(Feature::Int8, Type::I8), (Feature::Int16, Type::I16), (Feature::Int64, Type::I64)]),
        in_buffers: 4 | 8 | mask(&[(Feature::Storage8, Type::I8), (Feature::Storage16, Type::I16)]),
    }
}

fn check_growth(module: &Module<'_>, limits: &Limits, cause: &str) -> Result<()> {
    if module.values.len() <= limits.values {
        return Ok(());
    }
    Err(Fault::new(Code::Limit, format!("{cause} takes the module past the limit of {} values", limits.values)))
}
