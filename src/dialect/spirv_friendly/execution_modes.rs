//! The execution modes that metadata spells.

use rspirv::dr;
use rspirv::spirv::ExecutionMode;

use super::decorations::{literals, number};
use crate::config::profile::Profile;
use crate::diagnostic::{Code, Fault, Result};
use crate::dialect::modes::{add_mode, definition, is_group_size};
use crate::ir::Module;

/// `!spirv.ExecutionMode` holds nodes of a kernel, a mode's number and its operands.
pub fn add(module: &mut Module<'_>, _: &Profile<'_>) -> Result<()> {
    for node in module.source.metadata.get("spirv.ExecutionMode").items() {
        let [kernel, mode, operands @ ..] = node.items() else { continue };
        let Some(kernel) = definition(module, *kernel).filter(|&kernel| module.is_kernel(kernel)) else { continue };
        let mode = number(module, *mode)
            .and_then(ExecutionMode::from_u32)
            .filter(|&mode| !is_for_graphics(mode))
            .and_then(|mode| {
                Some((mode, literals(module, operands, &dr::Operand::ExecutionMode(mode).additional_operands())?))
            });
        let mode = mode.filter(|(mode, sizes)| *mode != ExecutionMode::LocalSize || is_group_size(sizes));
        let message = || format!("an execution mode of `@{}` is unknown or malformed", module[kernel].symbol.name);
        let mode = mode.ok_or_else(|| Fault::new(Code::UnknownConstruct, message()))?;
        add_mode(module, kernel, mode);
    }
    Ok(())
}

/// These name no `Shader` capability in the grammar, which is what keeps the other stages' modes from kernels.
fn is_for_graphics(mode: ExecutionMode) -> bool {
    use ExecutionMode::*;
    matches!(
        mode,
        NonCoherentColorAttachmentReadEXT
            | NonCoherentDepthAttachmentReadEXT
            | NonCoherentStencilAttachmentReadEXT
            | PostDepthCoverage
            | QuadDerivativesKHR
            | RequireFullQuadsKHR
    )
}
