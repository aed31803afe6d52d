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
use crate::ir::{Edit, Module, Op};

/// Whether the module declares a function with one of the `prefixes`.
fn declares(module: &Module<'_>, prefixes: &[&str]) -> bool {
    let mut declarations = module.functions.values().filter(|data| data.blocks.is_empty() && !data.symbol.removed);
    declarations.any(|data| prefixes.iter().any(|prefix| data.symbol.name.0.starts_with(prefix.as_bytes())))
}

/// Refuses what is left of a vendor's library, since no other driver could link it.
fn refuse_calls(module: &mut Module<'_>, prefixes: &[&str]) -> Result<()> {
    module.edit_where(
        |op| matches!(op, Op::Call(_)),
        |b, inst| {
            if let Op::Call(call) = b.op(inst)
                && let Some(callee) = b.as_function(call.callee).map(|callee| &b[callee])
                && callee.blocks.is_empty()
                && prefixes.iter().any(|prefix| callee.symbol.name.0.starts_with(prefix.as_bytes()))
            {
                let message = format!("`@{}` has no translation with this signature", callee.symbol.name);
                let help = "textures, heaps, clocks and launches from a kernel exist only on the vendor's own runtime";
                return Err(Fault::new(Code::UnsupportedBuiltin, message).at(b.place).help(help));
            }
            Ok(Edit::Keep)
        },
    )
}
