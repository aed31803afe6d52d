//! What a front end meant: its kernels, variables and calls become the IR's own operations.
//!
//! A dialect is a folder here and a line in [`TABLE`]. It knows no target and no other dialect. The files beside the
//! folders, and [`builtin`], are what several of them share.

pub mod builtin;
mod direct3d;
mod gpu;
pub mod llvm;
mod modes;
mod opencl;
mod rust;
mod signature;
mod spirv_friendly;

use self::builtin::Family;
use crate::config::profile::Profile;
use crate::config::target::TargetInfo;
use crate::diagnostic::Result;
use crate::ir::{Function, Module};

/// Within a phase, dialects take their turns in this order.
const TABLE: &[Dialect] = &[
    rust::DIALECT,
    opencl::DIALECT,
    spirv_friendly::DIALECT,
    direct3d::DXIL,
    direct3d::HLSL,
    llvm::DIALECT,
    gpu::nvptx::DIALECT,
    gpu::amdgpu::DIALECT,
];

pub struct Dialect {
    /// Whether a module, as it was read, may have anything of this dialect.
    is_in: fn(&Module<'_>) -> bool,
    /// It has a meaning only on a target that binds resources to descriptors.
    needs_descriptors: bool,
    /// Whether a function may become an entry point, judged without its body. What none reaches is not decoded.
    may_start: fn(&Module<'_>, Function) -> bool,
    passes: &'static [Pass],
    /// The first that knows a name has it.
    builtins: &'static [Family],
}

impl Dialect {
    const PLAIN: Self =
        Self { is_in: |_| false, needs_descriptors: false, may_start: |_, _| false, passes: &[], builtins: &[] };
}

/// What has been done to a module when a dialect's pass runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    /// Nothing. This is where entry points are marked.
    Read,
    /// What no entry point or export reaches is gone.
    Reached,
    /// Plain locals are SSA values.
    Promoted,
    /// Builtins are lowered, and every call is direct.
    Direct,
    /// Every type is one that the target has.
    Legal,
}

pub struct Pass {
    phase: Phase,
    pub name: &'static str,
    pub run: fn(&mut Module<'_>, &Profile<'_>) -> Result<()>,
}

macro_rules! pass {
    ($phase:expr, $run:path) => {
        crate::dialect::Pass { phase: $phase, name: stringify!($run), run: $run }
    };
}
use pass;

/// The dialects of one module.
pub struct Dialects(Vec<&'static Dialect>);

impl Dialects {
    pub fn find(module: &Module<'_>, target: &TargetInfo) -> Self {
        let suitable = TABLE.iter().filter(|dialect| target.has_descriptors || !dialect.needs_descriptors);
        Self(suitable.filter(|dialect| (dialect.is_in)(module)).collect())
    }

    pub fn passes(&self, phase: Phase) -> impl Iterator<Item = &'static Pass> {
        self.0.iter().flat_map(|dialect| dialect.passes).filter(move |pass| pass.phase == phase)
    }

    pub fn lower_builtins(&self, module: &mut Module<'_>, profile: &Profile<'_>) -> Result<()> {
        let families = Vec::from_iter(self.0.iter().flat_map(|dialect| dialect.builtins).copied());
        builtin::lower(module, profile, &families)
    }
}

/// Whether any dialect may make `function` an entry point.
pub fn may_start(module: &Module<'_>, function: Function) -> bool {
    TABLE.iter().any(|dialect| (dialect.may_start)(module, function))
}
