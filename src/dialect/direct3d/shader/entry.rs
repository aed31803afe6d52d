//! A shader's entry point: its stage, its group size, and which of its threads form quads.

use rspirv::spirv::ExecutionMode;

use crate::diagnostic::{Code, Fault, Result};
use crate::dialect::modes::is_group_size;
use crate::ir::stage::Stage;
use crate::ir::{EntryPoint, Function, Module};

/// The entry point of a compute shader whose `numthreads` are `threads`.
pub fn compute(threads: Option<Vec<u32>>) -> Result<EntryPoint> {
    let threads = threads.filter(|threads| threads.len() == 3 && is_group_size(threads)).ok_or_else(|| {
        Fault::new(Code::InvalidIr, "the compute shader has no group size")
            .help("give the entry point `[numthreads(x, y, z)]`, with a product from 1 to 2^32 - 1")
    })?;
    Ok(EntryPoint { modes: vec![(ExecutionMode::LocalSize, threads)], most_threads: None })
}

pub fn add_mode(module: &mut Module<'_>, function: Function, mode: ExecutionMode) {
    if let Some(entry) = &mut module[function].entry_point
        && entry.modes.iter().all(|known| known.0 != mode)
    {
        entry.modes.push((mode, Vec::new()));
    }
}

pub fn wrong_stage(stage: impl std::fmt::Display) -> Fault {
    Fault::new(
        Code::UnsupportedShader,
        format!("this is a {stage} shader, and only compute, vertex and pixel shaders are translated"),
    )
    .help("translate one that is compiled with `-T cs_6_x`, `-T vs_6_x` or `-T ps_6_x`")
}

/// The mode that gives the entry point Direct3D's quads: four threads in a row where the group is
/// one row, and squares of 2 by 2 otherwise. `None` if the group does not divide so.
pub fn quad_layout(module: &Module<'_>, function: Function) -> Option<ExecutionMode> {
    let modes = &module[function].entry_point.as_ref()?.modes;
    match modes.iter().find(|mode| mode.0 == ExecutionMode::LocalSize)?.1[..] {
        [x, 1, 1] if x % 4 == 0 => Some(ExecutionMode::DerivativeGroupLinearKHR),
        [x, y, _] if x % 2 == 0 && y % 2 == 0 => Some(ExecutionMode::DerivativeGroupQuadsKHR),
        _ => None,
    }
}

/// Arranges the entry point's threads in quads, as derivatives need.
pub fn form_quads(module: &mut Module<'_>, function: Function) -> Result<()> {
    match module.shader.stage {
        Stage::Compute => {}
        Stage::Pixel => return Ok(()),
        Stage::Vertex => return Err(Fault::new(Code::InvalidIr, "a vertex shader takes derivatives")),
    }
    let layout = quad_layout(module, function).ok_or_else(|| {
        Fault::new(Code::UnsupportedShader, "the shader takes derivatives, and its group does not divide into quads")
            .help("use `numthreads(x, 1, 1)` with `x` a multiple of 4, or an even `x` and an even `y`")
    })?;
    add_mode(module, function, layout);
    Ok(())
}
