//! HIP and other AMDGPU modules, with ROCm's libraries linked or not: `__ocml_*`, `__ockl_*` and `llvm.amdgcn.*`.

mod hostcall;
mod intrinsics;
mod libraries;
mod packets;
mod wave;

use super::{declares, launch, routines, warps};
use crate::config::profile::Profile;
use crate::diagnostic::Result;
use crate::dialect::{Dialect, Phase, pass};
use crate::ir::Module;

pub const DIALECT: Dialect = Dialect {
    is_in: |module| {
        module.source.triple.0.starts_with(b"amdg") || declares(module, &["llvm.amdgcn.", "__ocml_", "__ockl_"])
    },
    passes: &[
        pass!(Phase::Read, read_launch_bounds),
        pass!(Phase::Promoted, packets::lower),
        pass!(Phase::Promoted, hostcall::lower),
        pass!(Phase::Direct, refuse_the_rest),
        pass!(Phase::Direct, routines::define),
        pass!(Phase::Direct, lower_waves),
    ],
    builtins: &[
        |declaration| libraries::ocml(declaration, declaration.name.strip_prefix("__ocml_")?),
        |declaration| libraries::ockl(declaration, declaration.name.strip_prefix("__ockl_")?),
        |declaration| intrinsics::find(declaration.name.strip_prefix("llvm.amdgcn.")?),
    ],
    ..Dialect::PLAIN
};

fn lower_waves(module: &mut Module<'_>, profile: &Profile<'_>) -> Result<()> {
    warps::lower(module, profile, wave::of(module).width)
}

fn refuse_the_rest(module: &mut Module<'_>, _: &Profile<'_>) -> Result<()> {
    super::refuse_calls(module, &["__ocml_", "__ockl_"])
}

fn read_launch_bounds(module: &mut Module<'_>, _: &Profile<'_>) -> Result<()> {
    for kernel in module.definitions() {
        if module[kernel].entry_point.is_some()
            && let Some([_, most]) = launch::sizes(module, kernel, "amdgpu-flat-work-group-size")?.as_deref()
        {
            launch::limit_threads(module, kernel, &[*most])?;
        }
    }
    Ok(())
}
