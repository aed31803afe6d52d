//! Type recovery: [`facts`] states what a module does, [`solve`] chooses the pointees, and [`rewrite`] types the pointers.

mod explain;
pub mod facts;
pub mod rewrite;
pub mod solve;
mod structs;
mod supplied;
mod user_rules;

use self::solve::{Goal, Located, Solution};
use crate::config::profile::Profile;
use crate::datalog::provenance::W;
use crate::diagnostic::Result;
use crate::ir::Module;

/// Chooses every pointer's type. The rules carry their names only if someone watches.
pub fn choose_types(module: &mut Module<'_>, goal: Goal, profile: &Profile<'_>) -> Result<Solution> {
    if !profile.is_watched() {
        return Ok(solve::solve::<()>(module, goal, &Located::default(), profile)?.0);
    }
    let (solution, provenance) = solve::solve::<W>(module, goal, &Located::default(), profile)?;
    profile.question.inspect(|question| explain::answer(question, module, &solution, &provenance));
    Ok(solution)
}
