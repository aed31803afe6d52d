//! CUDA and other NVPTX modules, before libdevice is linked: `__nv_*`, `llvm.nvvm.*`, and the launch bounds.

mod intrinsics;
mod libdevice;
mod simd;
mod system;
mod warp;

use super::{declares, launch, routines, warps};
use crate::config::profile::Profile;
use crate::diagnostic::Result;
use crate::dialect::modes::definition;
use crate::dialect::{Dialect, Phase, pass};
use crate::ir::{Function, Map, Module};

pub const DIALECT: Dialect = Dialect {
    is_in: |module| module.source.triple.0.starts_with(b"nvptx") || declares(module, &["llvm.nvvm.", "__nv_"]),
    passes: &[
        pass!(Phase::Read, read_launch_bounds),
        pass!(Phase::Reached, system::lower),
        pass!(Phase::Direct, refuse_the_rest),
        pass!(Phase::Direct, routines::define),
        pass!(Phase::Direct, lower_warps),
    ],
    builtins: &[
        |declaration| libdevice::find(declaration, declaration.name.strip_prefix("__nv_")?),
        |declaration| intrinsics::find(declaration, declaration.name.strip_prefix("llvm.nvvm.")?),
    ],
    ..Dialect::PLAIN
};

fn lower_warps(module: &mut Module<'_>, profile: &Profile<'_>) -> Result<()> {
    warps::lower(module, profile, warp::WIDTH)
}

fn refuse_the_rest(module: &mut Module<'_>, _: &Profile<'_>) -> Result<()> {
    super::refuse_calls(module, &["__nv_", "__cudaCDP", "cudaLaunchDevice", "cudaGetParameterBuffer", "cudaDeviceSync"])
}

/// They are attributes since LLVM 21, and were annotations, with one for each axis.
fn read_launch_bounds(module: &mut Module<'_>, _: &Profile<'_>) -> Result<()> {
    let mut annotated = Map::<(Function, &str), Vec<u32>>::default();
    for node in module.source.metadata.get("nvvm.annotations").items() {
        let Some(kernel) = definition(module, node.item(0)) else { continue };
        for pair in node.items()[1..].chunks_exact(2) {
            if let Some((bound, axis)) = pair[0].text().and_then(|name| name.as_str().split_at_checked("maxntid".len()))
                && let (Some(axis), Some(size)) = (launch::axis_number(axis), module.meta_int(pair[1]))
            {
                annotated.entry((kernel, bound)).or_insert_with(|| vec![1; 3])[axis] = size as u32;
            }
        }
    }
    for kernel in module.definitions() {
        if module[kernel].entry_point.is_none() {
            continue;
        }
        if let Some(sizes) = launch::sizes(module, kernel, "nvvm.maxntid")?.or(annotated.remove(&(kernel, "maxntid"))) {
            launch::limit_threads(module, kernel, &sizes)?;
        }
        if let Some(sizes) = launch::sizes(module, kernel, "nvvm.reqntid")?.or(annotated.remove(&(kernel, "reqntid"))) {
            launch::require_size(module, kernel, sizes)?;
        }
    }
    Ok(())
}
