//! Keeps only the entry points and exports that the options name.
//!
//! The others become internal, so that they go unless something that stays uses them.

use crate::config::profile::Profile;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Convention, Function, Linkage, Module, Name};

/// How many of the module's entry points a refusal lists.
const MOST_LISTED: usize = 10;

pub fn keep_named(module: &mut Module<'_>, profile: &Profile<'_>) -> Result<()> {
    let wanted = &profile.options.entry_points;
    if wanted.is_empty() {
        return Ok(());
    }
    let functions = module.definitions();
    let can_stay = |&function: &Function| module[function].entry_point.is_some() || profile.target.has_linkage;
    let is_known =
        |name: &str| functions.iter().any(|function| module[*function].symbol.name == name && can_stay(function));
    if let Some(name) = wanted.iter().find(|name| !is_known(name)) {
        let entry_points = module.functions.values().filter(|data| data.entry_point.is_some());
        let listed: Vec<_> = entry_points.take(MOST_LISTED).map(|data| format!("`{}`", data.symbol.name)).collect();
        let fault =
            Fault::new(Code::NoEntryPoint, format!("the module has no entry point `{}`", Name::from(&name[..])));
        return Err(if listed.is_empty() { fault } else { fault.help(format!("choose among {}", listed.join(", "))) });
    }

    let is_wanted = |name: Name<'_>| wanted.iter().any(|wanted| name == &wanted[..]);
    for function in functions {
        let data = &mut module[function];
        if !is_wanted(data.symbol.name) {
            data.symbol.linkage = Linkage::Internal;
            if data.entry_point.take().is_some() {
                data.convention = Convention::SPIR_FUNCTION;
            }
        }
    }
    let defined = module.globals.values_mut().filter(|data| data.initializer.is_some());
    defined
        .filter(|data| data.symbol.linkage != Linkage::Appending)
        .for_each(|data| data.symbol.linkage = Linkage::Internal);
    Ok(())
}
