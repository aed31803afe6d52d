//! What both SPIR-V targets ask of a module: widths and lanes that they have, and no resources in aggregates.

pub mod advice;
mod explain;
pub mod inlining;
pub mod memory_types;
pub mod report;
pub mod representation;
pub mod shapes;
pub mod split;
pub mod stack;

use self::advice::Advice;
use self::shapes::Shapes;
use crate::config::profile::Profile;
use crate::diagnostic::Result;
use crate::ir::Module;

/// Hears users' rules, and decides which aggregates fall apart.
pub fn choose_shapes(module: &mut Module<'_>, profile: &Profile<'_>) -> Result<(Advice, Shapes)> {
    let advice = Advice::new(module, profile)?;
    let shapes = Shapes::new(module, &advice, profile);
    profile.question.inspect(|question| explain::answer(question, module, &shapes, &advice));
    Ok((advice, shapes))
}
