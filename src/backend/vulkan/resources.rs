//! Takes every resource out of the aggregates that hold it, and turns kernels' parameters into bindings.

use super::abi::{ByAddress, Interface};
use crate::config::profile::Profile;
use crate::datalog::program::filled;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Module, Type};
use crate::legalize::advice::Advice;
use crate::legalize::shapes::Shapes;
use crate::legalize::split::split_values;
use crate::legalize::{self, inlining};
use crate::rules::legalize::inlining::Inlining;
use crate::transform::{by_value, dead_code, optimize, sroa};

/// What does not depend on how arguments are passed.
pub struct Inlined {
    pub advice: Advice,
    shapes: Shapes,
    is_inlined: bool,
}

pub fn inline(module: &mut Module<'_>, profile: &Profile<'_>) -> Result<Inlined> {
    if [Type::I32, Type::I64].into_iter().any(|word| module.types.size(word) != module.types.store_size(word)) {
        let fault = Fault::new(Code::UnsupportedTarget, "the data layout pads `i32` or `i64`, which Vulkan cannot");
        return Err(fault.help("compile for `spir` or `spir64`"));
    }
    let (advice, shapes) = legalize::choose_shapes(module, profile)?;
    let rules = filled!(Inlining { stays: advice.not_inlined.clone() });
    let is_inlined = inlining::inline(module, rules, &shapes, profile)?;
    by_value::copy_at_calls(module)?;
    Ok(Inlined { advice, shapes, is_inlined })
}

pub fn split(
    module: &mut Module<'_>,
    inlined: &Inlined,
    by_address: &ByAddress,
    profile: &Profile<'_>,
) -> Result<Interface> {
    let interface = Interface::new(module, &inlined.shapes, by_address, profile)?;
    let is_split = split_values(module, &inlined.shapes)?;
    if inlined.is_inlined || is_split {
        return optimize::all(module).and(Ok(interface));
    }
    if interface.has_copied_arguments {
        sroa::locals(module, profile)?;
    }
    module.definitions().into_iter().for_each(|function| dead_code::remove(module, function));
    Ok(interface)
}
