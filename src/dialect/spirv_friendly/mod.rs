//! SPIR-V-friendly IR, in which SYCL, HIP and Julia spell SPIR-V's own instructions, variables and decorations.

mod decorations;
mod execution_modes;
mod functions;
mod instructions;
mod variables;

use super::{Dialect, Phase, pass};
use crate::ir::{Meta, Module, Symbol};

pub const DIALECT: Dialect = Dialect {
    is_in,
    passes: &[
        pass!(Phase::Read, execution_modes::add),
        pass!(Phase::Read, decorations::add),
        pass!(Phase::Promoted, variables::lower),
    ],
    builtins: &[functions::find, instructions::find],
    ..Dialect::PLAIN
};

fn is_in(module: &Module<'_>) -> bool {
    let is_marked = |symbol: &Symbol<'_>| {
        symbol.name.as_str().contains("__spirv_")
            || symbol.metadata.0.iter().any(|(kind, _)| kind.0.starts_with(b"spirv."))
    };
    module.source.metadata.get("spirv.ExecutionMode") != Meta::Null
        || module.functions.values().any(|data| is_marked(&data.symbol))
        || module.globals.values().any(|data| is_marked(&data.symbol))
        || module.source.attachments.keys().any(|&(_, kind)| kind == "spirv.Decorations")
}
