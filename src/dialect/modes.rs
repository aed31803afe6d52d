//! How dialects mark their entry points, and give them execution modes.

use rspirv::spirv::ExecutionMode;

use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{EntryPoint, Function, Meta, Module, Type, TypeKind};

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
    let EntryPoint { modes, .. } = module[function].entry_point.get_or_insert_default();
    let is_single = matches!(mode.0, LocalSize | LocalSizeHint | SubgroupSize | VecTypeHint);
    modes.retain(|old| *old != mode && !(is_single && old.0 == mode.0));
    modes.push(mode);
}

/// Makes `kernel` an entry point. A host passes it data, and takes no result.
pub fn add_kernel(module: &mut Module<'_>, kernel: Function) -> Result<()> {
    let data = &module[kernel];
    let name = data.symbol.name;
    if module.types.signature(data.signature).0 != Type::VOID {
        return Err(Fault::new(Code::InvalidIr, format!("the kernel `@{name}` returns a value")));
    }
    for &param in data.params {
        if let TypeKind::Keyword(keyword) = module.types[module.ty(param)] {
            let message = format!("the kernel `@{name}` has a parameter of type `{keyword}`, which no host can pass");
            return Err(Fault::new(Code::InvalidIr, message).at(module[param].place));
        }
    }
    module[kernel].entry_point.get_or_insert_default();
    Ok(())
}
