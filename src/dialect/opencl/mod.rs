//! OpenCL C as clang writes it: kernels with their attributes, and calls to builtins by their mangled names.

mod atomics;
mod barriers;
mod conversions;
mod enqueue;
mod groups;
mod images;
mod kernels;
mod pipes;
mod work_items;

use super::builtin::{extensions, library, relationals};
use super::{Dialect, Phase, pass};
use crate::ir::{FunctionData, Module};

pub const DIALECT: Dialect = Dialect {
    is_in,
    may_start: |module, function| module.is_kernel(function),
    passes: &[pass!(Phase::Read, kernels::mark)],
    builtins: &[
        work_items::find,
        barriers::find,
        conversions::find,
        atomics::find,
        images::find,
        |declaration| relationals::find(declaration, declaration.name),
        |declaration| library::find(declaration, declaration.name),
        groups::find,
        pipes::find,
        enqueue::find,
        |declaration| extensions::find(declaration, declaration.name),
    ],
    ..Dialect::PLAIN
};

fn is_in(module: &Module<'_>) -> bool {
    let may_be_builtin =
        |data: &FunctionData<'_>| data.blocks.is_empty() && matches!(data.symbol.name.0, [b'_', ..] | b"printf");
    kernels::are_listed(module)
        || module.functions.iter().any(|(function, data)| module.is_kernel(function) || may_be_builtin(data))
}
