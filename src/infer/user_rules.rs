//! Runs the rule sets of [`Options::rules`].

use crate::config::options::Options;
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

/// Runs the user's rules again, on facts that hold the result, for what they reject.
pub fn check(module: &Module<'_>, options: &Options, mut facts: Facts<'_>) -> Result<()> {
    apply(options, &mut facts);
    let place = |site: Value| module.values.get(site).map_or(Place::NOWHERE, |data| data.place);
    let first = facts.rejected.into_iter().map(|(site, message)| (place(site), message)).min();
    first.map_or(Ok(()), |(place, message)| Err(Fault::new(Code::Rejected, message).at(place)))
}
