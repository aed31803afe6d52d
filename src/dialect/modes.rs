//! The execution modes that dialects give their entry points.

use rspirv::spirv::ExecutionMode;

use crate::ir::{EntryPoint, Function, Meta, Module};

/// Whether a group of these sizes has threads, and 32 bits can count them.
pub fn is_group_size(sizes: &[u32]) -> bool {
    sizes.iter().try_fold(1, |threads: u32, &size| threads.checked_mul(size)).is_some_and(|threads| threads != 0)
}

/// The function that a node of metadata names, if it has a body.
pub fn definition(module: &Module<'_>, node: Meta<'_>) -> Option<Function> {
    module.as_function(node.value()?).filter(|&function| !module[function].blocks.is_empty())
}

/// A mode that an entry point can have only once replaces an earlier one.
pub fn add_mode(module: &mut Module<'_>, function: Function, mode: (ExecutionMode, Vec<u32>)) {
    use ExecutionMode::{LocalSize, LocalSizeHint, SubgroupSize, VecTypeHint};
    let EntryPoint { modes } = module[function].entry_point.get_or_insert_default();
    let is_single = matches!(mode.0, LocalSize | LocalSizeHint | SubgroupSize | VecTypeHint);
    modes.retain(|old| *old != mode && !(is_single && old.0 == mode.0));
    modes.push(mode);
}
