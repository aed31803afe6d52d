//! Not built yet.

use crate::{diagnostic::Result, ir::Module, profile::Profile};

pub fn legalize(_: &mut Module<'_>, _: &Profile<'_>) -> Result<()> {
    Ok(())
}

pub fn narrow_to_device(_: &mut Module<'_>, _: &Profile<'_>) -> Result<()> {
    Ok(())
}
