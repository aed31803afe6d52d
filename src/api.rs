//! The entry point and its result.

use crate::Options;

/// Translates one module.
pub fn translate(input: &[u8], options: &Options) -> Result<Vec<u32>, String> {
    crate::pipeline::run(input, options).map(|output| output.words).map_err(|fault| format!("{fault:?}"))
}
