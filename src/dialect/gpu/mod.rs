//! What clang, Zig, Numba and Triton write for NVIDIA's and AMD's GPUs.
//!
//! [`nvptx`] and [`amdgpu`] are the dialects. The files beside them are what both vendors have under other names.

pub mod amdgpu;
mod bits;
mod launch;
mod math;
pub mod nvptx;
mod printf;
mod routines;
mod synchronization;
mod warps;

use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Function, Module};

/// Whether the module declares a function with one of the `prefixes`.
fn declares(module: &Module<'_>, prefixes: &[&str]) -> bool {
    !declarations(module, prefixes).is_empty()
}

/// The functions without a body whose names start with one of `prefixes`.
fn declarations(module: &Module<'_>, prefixes: &[&str]) -> Vec<Function> {
    let declarations = module.functions.iter().filter(|(_, data)| data.blocks.is_empty() && !data.symbol.removed);
    let has_prefix = |name: &[u8]| prefixes.iter().any(|prefix| name.starts_with(prefix.as_bytes()));
    declarations.filter(|(_, data)| has_prefix(data.symbol.name.0)).map(|(function, _)| function).collect()
}

/// Refuses what is left of a vendor's library, since no other driver could link it.
fn refuse_calls(module: &mut Module<'_>, prefixes: &[&str]) -> Result<()> {
    module.edit_calls(declarations(module, prefixes), |b, _, callee, _| {
        let message = format!("`@{}` has no translation with this signature", b[callee].symbol.name);
        let help = "textures, heaps, clocks and launches from a kernel exist only on the vendor's own runtime";
        Err(Fault::new(Code::UnsupportedBuiltin, message).at(b.place).help(help))
    })
}
