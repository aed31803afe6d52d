//! Not built yet.

pub mod mangling;

use crate::{diagnostic::Result, ir::Module, profile::Profile};

pub fn lower(_: &mut Module<'_>, _: &Profile<'_>) -> Result<()> {
    Ok(())
}
