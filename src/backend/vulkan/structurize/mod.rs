//! Gives any control flow the structure that Vulkan requires: selections, switches and loops, each
//! with its merge block.
//!
//! No block is ever copied. An edge that SPIR-V's rules do not allow sets a *selector* to the number
//! of its target and follows the allowed edges, until a test of the selector lets it in. The code thus
//! grows by a constant for each edge, and threads that meet in the input meet in the output.
//!
//! | Step | Job |
//! |---|---|
//! | [`irreducible`] | Gives each cycle with several entries one header |
//! | [`search`] | Replaces switches, where the target has none |
//! | [`nesting`] | Chooses the loop and the construct that hold each block |
//! | [`layout`] | Walks the blocks in that order, and routes every edge |
//! | [`routes`] | Writes the routes into terminators, selectors and tests |
//! | [`repair`] | Restores SSA form where paths have changed |

mod convergence;
mod irreducible;
mod layout;
mod nesting;
mod repair;
mod routes;
mod search;
#[cfg(test)]
mod tests;

use self::convergence::Convergence;
use self::nesting::Nesting;
use self::repair::Variables;
use crate::config::profile::Profile;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::flow::{self, Dominators, Flow};
use crate::ir::{Function, Module};

/// How deeply SPIR-V lets constructs nest.
const DEEPEST: usize = 1023;

pub fn structure(module: &mut Module<'_>, profile: &Profile<'_>) -> Result<()> {
    let mut convergence = None;
    for function in module.definitions() {
        flow::tidy(module, function);
        if module[function].blocks.len() > 1 {
            let convergence = convergence.get_or_insert_with(|| Convergence::new(module));
            structure_function(module, function, convergence, profile.target.has_free_nesting)?;
        }
    }
    Ok(())
}

fn structure_function(
    module: &mut Module<'_>,
    function: Function,
    convergence: &Convergence,
    has_free_nesting: bool,
) -> Result<()> {
    let analyse = |module: &Module<'_>| {
        let flow = Flow::new(module, function);
        (Dominators::new(&flow.graph), flow)
    };
    let mut variables = Variables::default();
    let (mut dominators, mut flow) = analyse(module);
    let count = flow.blocks.len();
    if irreducible::add_headers(module, function, &flow, &dominators, &mut variables) {
        (dominators, flow) = analyse(module);
    }
    if !has_free_nesting && search::replace_switches(module, function) {
        (dominators, flow) = analyse(module);
    }
    let nesting = Nesting::new(module, flow, dominators, convergence).ok_or_else(|| too_deep(module, function))?;
    let routes = layout::lay_out(module, &nesting, has_free_nesting).ok_or_else(|| too_deep(module, function))?;
    routes.apply(module, function, &nesting, &mut variables);
    if module[function].blocks.len() > count || !variables.is_empty() {
        repair::repair(module, function, variables)?;
    }
    Ok(())
}

fn too_deep(module: &Module<'_>, function: Function) -> Fault {
    let name = module[function].symbol.name;
    Fault::new(Code::Limit, format!("the loops and switches of `@{name}` nest deeper than SPIR-V's limit of {DEEPEST}"))
        .help("move the inner ones into a function of their own")
}
