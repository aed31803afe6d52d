//! How a row remembers the rule that derived it, for `explain`.

use std::fmt::Debug;
use std::hash::Hash;

/// The last column of `vote`, `flow`, `holds`, `suppressed` and `resource`: the name by which `explain` cites a rule.
pub type W = &'static str;

/// The last column of every piece of evidence: the rule behind it, or nothing when nobody asks.
pub trait Rule: Copy + Eq + Hash + Debug {
    /// The rule of this name.
    fn rule(name: &'static str) -> Self;
}

impl Rule for () {
    fn rule(_: &'static str) {}
}

impl Rule for &'static str {
    fn rule(name: &'static str) -> Self {
        name
    }
}
