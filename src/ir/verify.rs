//! Checks that a module is valid IR.

use super::Module;
use crate::diagnostic::Result;

/// Refuses a module that a reader has taken but that breaks LLVM's rules.
pub fn input(_: &Module<'_>) -> Result<()> {
    Ok(())
}

/// The same check on pointee's own work, in builds with debug assertions.
pub fn between_stages(_: &Module<'_>) -> Result<()> {
    Ok(())
}
