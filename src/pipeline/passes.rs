//! The passes that bring a module as it was read down to what its target has.
//!
//! A target is a list of passes. Each takes valid IR to valid IR, and first makes sure cheaply that
//! the module has something for it to do.

use crate::backend::opencl::address_spaces;
use crate::backend::opencl::block_copies;
use crate::backend::opencl::by_reference;
use crate::backend::opencl::long_arrays;
use crate::backend::opencl::scopes;
use crate::backend::vulkan::builtins;
use crate::backend::vulkan::math;
use crate::backend::vulkan::math::fusion;
use crate::backend::vulkan::pointers::round_trips;
use crate::config::profile::Profile;
use crate::diagnostic::Result;
use crate::dialect::direct3d::dxil;
use crate::dialect::direct3d::hlsl;
use crate::dialect::llvm::atomics;
use crate::dialect::llvm::convergence_tokens;
use crate::dialect::llvm::intrinsics;
use crate::dialect::llvm::poison;
use crate::dialect::llvm::subnormals;
use crate::dialect::llvm::symbols;
use crate::dialect::llvm::traps;
use crate::dialect::llvm::workgroup_initializers;
use crate::dialect::opencl;
use crate::dialect::opencl::kernels;
use crate::ir::{Module, verify};
use crate::legalize::representation;
use crate::transform::devirtualize;
use crate::transform::reachability;
use crate::transform::selection;
use crate::transform::sroa;

pub struct Pass {
    name: &'static str,
    run: fn(&mut Module<'_>, &Profile<'_>) -> Result<()>,
}

macro_rules! passes {
    ($($pass:path),* $(,)?) => { &[$(Pass { name: stringify!($pass), run: $pass }),*] };
}

pub const OPENCL: &[Pass] = passes![
    kernels::mark,
    selection::keep_named,
    reachability::keep_reached,
    symbols::settle,
    convergence_tokens::extend_loops,
    sroa::locals,
    poison::guard_conversions,
    subnormals::flush_inputs,
    opencl::lower,
    devirtualize::make_direct,
    workgroup_initializers::store,
    intrinsics::lower,
    traps::lower,
    atomics::lower,
    scopes::fit,
    by_reference::pass_by_value,
    address_spaces::settle,
    block_copies::expand,
    representation::legalize,
    poison::guard_lanes,
    long_arrays::cut_into_rows,
];

pub const VULKAN: &[Pass] = passes![
    kernels::mark,
    dxil::mark_entry_point,
    hlsl::mark_entry_points,
    selection::keep_named,
    reachability::keep_reached,
    symbols::settle,
    convergence_tokens::extend_loops,
    sroa::locals,
    dxil::lower,
    hlsl::lower,
    poison::guard_conversions,
    subnormals::flush_inputs,
    opencl::lower,
    devirtualize::make_direct,
    workgroup_initializers::store,
    intrinsics::lower,
    traps::lower,
    atomics::lower,
    fusion::fuse,
    math::lower,
    builtins::lower,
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
