//! Prints the IR in the manner of LLVM's text.

use super::{Module, Type, Types};

pub fn ty(types: &Types<'_>, ty: Type) -> String {
    format!("{:?}", types[ty])
}

pub fn module(module: &Module<'_>) -> String {
    module.values.iter().map(|(value, data)| format!("{value} = {data:?}\n")).collect()
}
