//! What stable rustc writes for a host's triple, which has no kernels and no address spaces.
//!
//! Sections stand for both. A panic is a trap, and the C functions that `core` relies on are builtins.

mod comparisons;
mod sections;

use rspirv::spirv::Op as Core;

use super::builtin::call_named;
use super::{Dialect, Phase, pass};
use crate::config::profile::Profile;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Edit, Function, Module, Op, Type, mangling};
use crate::transform::dead_code;

pub const DIALECT: Dialect = Dialect {
    is_in: |module| module.source.is_from("rustc") || module.functions.keys().any(|it| sections::is_kernel(module, it)),
    may_start: sections::is_kernel,
    passes: &[
        pass!(Phase::Read, sections::mark_kernels),
        pass!(Phase::Read, trap_on_panics),
        pass!(Phase::Reached, sections::share_statics),
        pass!(Phase::Reached, warn_of_barriers),
    ],
    builtins: &[comparisons::find],
    ..Dialect::PLAIN
};

/// `core`'s panics are declared, and never return. What only they use, such as the formatting of a message, goes.
fn trap_on_panics(module: &mut Module<'_>, _: &Profile<'_>) -> Result<()> {
    let is_panic = |module: &Module<'_>, function: Function| {
        let data = &module[function];
        data.blocks.is_empty() && data.attributes.function.has("noreturn") && !data.symbol.name.0.starts_with(b"llvm.")
    };
    for function in module.definitions() {
        let mut has_panicked = false;
        module.edit(function, |b, inst| match b.op(inst) {
            Op::Call(call)
                if b.ty(inst) == Type::VOID && b.as_function(call.callee).is_some_and(|it| is_panic(b, it)) =>
            {
                has_panicked = true;
                call_named(b, "llvm.trap", Type::VOID, &[]);
                Ok(Edit::Remove)
            }
            _ => Ok(Edit::Keep),
        })?;
        if has_panicked {
            dead_code::remove(module, function);
        }
    }
    Ok(())
}

/// LLVM copies a call into both arms of a branch unless it is `convergent`, and rustc marks none so.
fn warn_of_barriers(module: &mut Module<'_>, profile: &Profile<'_>) -> Result<()> {
    let control_barrier = format!("__spirv_{:?}", Core::ControlBarrier);
    for data in module.live_functions().into_iter().map(|function| &module[function]) {
        let symbol = data.symbol.name;
        let name = mangling::demangle(symbol).map_or(symbol.as_str(), |mangled| mangled.name);
        let is_barrier = [&control_barrier, "barrier", "work_group_barrier", "sub_group_barrier"].contains(&name);
        if is_barrier && data.blocks.is_empty() && !data.attributes.function.has("convergent") {
            let message = format!("`@{symbol}` is not `convergent`, so rustc may have copied its calls into branches");
            let help = format!("compile with `-C llvm-args=-force-attribute={symbol}:convergent`");
            profile.warnings.borrow_mut().push(Fault::new(Code::BarrierNotConvergent, message).help(help));
        }
    }
    Ok(())
}
