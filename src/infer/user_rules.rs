//! Runs the rule sets of [`Options::rules`].

use std::collections::BTreeSet;

use crate::config::options::Options;
use crate::config::profile::Profile;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Module, Place, Type, Value};
use crate::rules::extension::Facts;
use crate::rules::types::weight::FIXED;

/// Adds the evidence of the user's rules.
pub fn apply(options: &Options, facts: &mut Facts<'_>) {
    options.rules.iter().for_each(|rules| rules.apply(facts));
    // No output has a pointer to `void`. As in a hint, it points at bytes and joins nothing.
    for (pointer, ty, weight, site, _) in facts.vote.iter_mut().filter(|vote| vote.1 == Type::VOID) {
        *ty = Type::I8;
        facts.untyped.extend((*weight >= FIXED).then_some((*site, *pointer)));
    }
}

/// Reports what the user's rules have rejected and warned of, in the order of the input.
pub fn report(module: &Module<'_>, facts: Facts<'_>, profile: &Profile<'_>) -> Result<()> {
    let place = |site: Value| module.values.get(site).map_or(Place::NOWHERE, |data| data.place);
    let warned =
        BTreeSet::from_iter(facts.warned.into_iter().map(|(site, name, message)| (place(site), name, message)));
    profile.warnings.borrow_mut().extend(warned.into_iter().map(|(place, name, message)| {
        let mut warning = Fault::new(Code::Warned, message).at(place);
        warning.0.name = Some(name.into());
        warning
    }));
    let rejected = BTreeSet::from_iter(facts.rejected.into_iter().map(|(site, message)| (place(site), message)));
    let mut faults = rejected.into_iter().map(|(place, message)| Fault::new(Code::Rejected, message).at(place));
    let Some(mut first) = faults.next() else { return Ok(()) };
    first.0.others = faults.collect();
    Err(first)
}
