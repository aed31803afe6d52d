//! `convert_*`, with saturation and rounding modes.

use crate::dialect::builtin::conversion;
use crate::dialect::builtin::{Builtin, Declaration};
use crate::ir::conversion::Conversion;

pub fn find(declaration: &Declaration<'_>) -> Option<Builtin> {
    const TYPES: [&str; 7] = ["char", "short", "int", "long", "half", "float", "double"];
    let mut parts = declaration.name.strip_prefix("convert_")?.split('_');
    let target = parts.next()?.trim_end_matches(|c: char| c.is_ascii_digit());
    let unsigned = target.strip_prefix('u');
    TYPES.contains(&unsigned.unwrap_or(target)).then_some(())?;
    let signs =
        Conversion { from_signed: !declaration.is_unsigned(0), to_signed: unsigned.is_none(), ..Default::default() };
    conversion(signs.with_suffixes(parts)?)
}
