//! Takes every resource out of the aggregates that hold it, and turns kernels' parameters into bindings.

use super::abi::Interface;
use crate::config::profile::Profile;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Module, Type};
use crate::legalize::advice::Advice;
use crate::legalize::split::split_values;
use crate::legalize::{self, inlining};
use crate::rules::legalize::inlining::Inlining;
use crate::transform::{by_value, dead_code, sroa};

pub fn split(module: &mut Module<'_>, profile: &Profile<'_>) -> Result<(Interface, Advice)> {
    if [Type::I32, Type::I64].into_iter().any(|word| module.types.size(word) != module.types.store_size(word)) {
        let fault = Fault::new(Code::UnsupportedTarget, "the data layout pads `i32` or `i64`, which Vulkan cannot");
        return Err(fault.help("compile for `spir` or `spir64`"));
    }
    let (advice, shapes) = legalize::choose_shapes(module, profile)?;
    let is_inlined = inlining::inline(module, Inlining::default(), &shapes, profile)?;
    by_value::copy_at_calls(module)?;
    let interface = Interface::new(module, &shapes, profile)?;
    let is_split = split_values(module, &shapes, profile)?;
    if is_inlined || is_split || interface.has_copied_arguments {
        sroa::locals(module, profile)?;
    }
    module.definitions().into_iter().for_each(|function| dead_code::remove(module, function));
    Ok((interface, advice))
}
