//! The passes that bring a module as it was read down to what its target has.
//!
//! A target is a list of passes. Each takes valid IR to valid IR, and first makes sure cheaply that
//! the module has something for it to do.

pub mod address_spaces;
pub mod atomics;
pub mod builtins;
pub mod calls;
pub mod dead_code;
mod decorations;
pub mod dxil;
pub mod entry_points;
pub mod hlsl;
pub mod inline;
pub mod intrinsics;
pub mod link;
pub mod llvm14;
pub mod math;
pub mod memory;
pub mod promote;
pub mod reach;
pub mod representation;
mod round_trips;
pub mod selection;
mod shader;
pub mod traps;
pub mod vulkan_builtins;

use crate::diagnostic::Result;
use crate::ir::{Module, verify};
use crate::profile::Profile;

pub struct Pass {
    name: &'static str,
    run: fn(&mut Module<'_>, &Profile<'_>) -> Result<()>,
}

macro_rules! passes {
    ($($pass:path),* $(,)?) => { &[$(Pass { name: stringify!($pass), run: $pass }),*] };
}

pub const OPENCL: &[Pass] = passes![
    entry_points::mark,
    selection::keep_named,
    reach::keep_reached,
    promote::locals,
    builtins::lower,
    calls::make_direct,
    traps::inline_callers,
    intrinsics::lower,
    atomics::lower,
    address_spaces::settle,
    memory::expand,
    representation::legalize,
];

pub const VULKAN: &[Pass] = passes![
    entry_points::mark,
    dxil::mark_entry_point,
    hlsl::mark_entry_points,
    selection::keep_named,
    reach::keep_reached,
    promote::locals,
    dxil::lower,
    hlsl::lower,
    builtins::lower,
    calls::make_direct,
    traps::inline_callers,
    intrinsics::lower,
    atomics::lower,
    math::lower,
    vulkan_builtins::lower,
    representation::legalize,
    round_trips::skip,
];

pub fn run(passes: &[Pass], module: &mut Module<'_>, profile: &Profile<'_>) -> Result<()> {
    passes.iter().try_for_each(|pass| {
        (pass.run)(module, profile)?;
        profile.stopwatch.lap(pass.name, module);
        verify::between_stages(module)
    })
}
