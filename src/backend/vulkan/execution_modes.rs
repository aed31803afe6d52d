//! Drops the execution modes of kernels that Vulkan lacks.

use rspirv::spirv::ExecutionMode;

use crate::config::profile::Profile;
use crate::diagnostic::Result;
use crate::ir::Module;

pub fn drop_hints(module: &mut Module<'_>, _: &Profile<'_>) -> Result<()> {
    for entry_point in module.functions.values_mut().filter_map(|data| data.entry_point.as_mut()) {
        entry_point.modes.retain(|mode| vulkan_has(mode.0));
    }
    Ok(())
}

/// The kernel interface passes `SubgroupSize` on to the host. The modes left out are hints.
fn vulkan_has(mode: ExecutionMode) -> bool {
    use ExecutionMode::*;
    matches!(
        mode,
        LocalSize
            | SubgroupSize
            | DenormPreserve
            | DenormFlushToZero
            | SignedZeroInfNanPreserve
            | RoundingModeRTE
            | RoundingModeRTZ
    )
}
