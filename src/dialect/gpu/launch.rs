//! A thread's place in the grid, and the bounds that a kernel sets on its launch.

use rspirv::spirv::{BuiltIn, ExecutionMode};

use crate::diagnostic::{Code, Fault, Result};
use crate::dialect::builtin::{Builtin, work_items};
use crate::dialect::modes::{add_mode, is_group_size};
use crate::ir::{Function, Module};

/// The function that reads the `axis`, `x`, `y` or `z`, of a variable.
pub fn reading(variable: BuiltIn, axis: &str) -> Option<Builtin> {
    work_items::reading(variable, Some(axis_number(axis)? as u32))
}

pub fn axis_number(axis: &str) -> Option<usize> {
    ["x", "y", "z"].iter().position(|&name| name == axis)
}

/// The numbers in an attribute such as `"nvvm.maxntid"="16,16"`.
pub fn sizes(module: &Module<'_>, kernel: Function, attribute: &str) -> Result<Option<Vec<u32>>> {
    let Some(text) = module[kernel].attributes.function.text(attribute) else { return Ok(None) };
    let sizes: Option<Vec<u32>> = text.as_str().split(',').map(|size| size.trim().parse().ok()).collect();
    sizes.map(Some).ok_or_else(|| bad_sizes(module, kernel))
}

pub fn limit_threads(module: &mut Module<'_>, kernel: Function, sizes: &[u32]) -> Result<()> {
    if !is_group_size(sizes) {
        return Err(bad_sizes(module, kernel));
    }
    module[kernel].entry_point.get_or_insert_default().most_threads = Some(sizes.iter().product());
    Ok(())
}

pub fn require_size(module: &mut Module<'_>, kernel: Function, mut sizes: Vec<u32>) -> Result<()> {
    if sizes.len() > 3 || !is_group_size(&sizes) {
        return Err(bad_sizes(module, kernel));
    }
    sizes.resize(3, 1);
    add_mode(module, kernel, (ExecutionMode::LocalSize, sizes));
    Ok(())
}

fn bad_sizes(module: &Module<'_>, kernel: Function) -> Fault {
    let name = module[kernel].symbol.name;
    Fault::new(Code::InvalidIr, format!("the launch bounds of `@{name}` must be positive sizes, with a 32-bit product"))
}
