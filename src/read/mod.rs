//! Bytes to IR.

use bumpalo::Bump;

use crate::Limits;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::Module;

/// Reads LLVM text, bitcode or DXIL, recognised by content.
pub fn read<'a>(_: &'a [u8], _: &'a Bump, _: &Limits) -> Result<Module<'a>> {
    Err(Fault::new(Code::WrongKindOfFile, "no reader takes this file"))
}
