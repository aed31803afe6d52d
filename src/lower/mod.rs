//! The passes that bring a module as it was read down to what its target has.
//!
//! A target is a list of passes. Each takes valid IR to valid IR, and first makes sure cheaply that
//! the module has something for it to do.

pub mod address_spaces;
pub mod atomics;
pub mod builtins;
mod by_reference;
pub mod calls;
mod convergence_tokens;
pub mod dead_code;
mod decorations;
pub mod dxil;
pub mod entry_points;
mod fusion;
pub mod hlsl;
pub mod inline;
pub mod intrinsics;
pub mod link;
pub mod llvm14;
mod long_arrays;
pub mod math;
pub mod memory;
mod opencl_scopes;
mod poison;
pub mod promote;
pub mod reach;
pub mod representation;
mod round_trips;
pub mod selection;
mod shader;
mod shared_initializers;
mod subnormals;
mod symbols;
mod traps;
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
    symbols::settle,
    convergence_tokens::extend_loops,
    promote::locals,
    poison::guard_conversions,
    subnormals::flush_inputs,
    builtins::lower,
    calls::make_direct,
    shared_initializers::store,
    intrinsics::lower,
    traps::lower,
    atomics::lower,
    opencl_scopes::fit,
    by_reference::pass_by_value,
    address_spaces::settle,
    memory::expand,
    representation::legalize,
    poison::guard_lanes,
    long_arrays::cut_into_rows,
];

pub const VULKAN: &[Pass] = passes![
    entry_points::mark,
    dxil::mark_entry_point,
    hlsl::mark_entry_points,
    selection::keep_named,
    reach::keep_reached,
    symbols::settle,
    convergence_tokens::extend_loops,
    promote::locals,
    dxil::lower,
    hlsl::lower,
    poison::guard_conversions,
    subnormals::flush_inputs,
    builtins::lower,
    calls::make_direct,
    shared_initializers::store,
    intrinsics::lower,
    traps::lower,
    atomics::lower,
    fusion::fuse,
    math::lower,
    vulkan_builtins::lower,
    representation::legalize,
    poison::guard_lanes,
    round_trips::skip,
];

pub fn run(passes: &[Pass], module: &mut Module<'_>, profile: &Profile<'_>) -> Result<()> {
    passes.iter().try_for_each(|pass| {
        (pass.run)(module, profile)?;
        profile.stopwatch.lap(pass.name, module);
        verify::between_stages(module)
    })
}
