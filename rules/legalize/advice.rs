//! Which pointers the votes of users' rules are about, on Vulkan.
//!
//! A view belongs to the memory that a pointer comes from, and inlining takes parameters and results
//! away. So a vote first travels back to whatever supplies its pointer. Only a translation with users'
//! rules runs this.

use crate::datalog::program::program;
use crate::datalog::storage::set;
use crate::datalog::var::Var;
use crate::ir::{Type, Value};
use crate::rules::types::weight::Weight;

program! {
    pub struct Spreading as "advice";

    extern relation argument(site: Value, ptr: Var, parameter: Var);
    extern relation result(site: Value, ptr: Var, result: Var);
    extern relation received(site: Value, result: Var, ptr: Var);
    /// A user's rule says that pointers `a` and `b` should have one pointee.
    relation advised_flow(a: Var, b: Var);
    /// A user's rule suppresses the instruction or variable `site`.
    #[ds(set)]
    relation muted(site: Value);

    /// Pointer `ptr` should point at a `ty`, with `weight`, because of `site` and by the user's `rule`.
    #[ds(set)]
    relation advised_vote(ptr: Var, ty: Type, weight: Weight, site: Value, rule: &'static str);

    // vote-crosses-call: a vote on a parameter is one on each argument, and a vote on a call one on what is returned.
    advised_vote(from, ty, weight, site, why) <--
        advised_vote(to, ty, weight, site, why), (argument(at, from, to) | result(at, from, to) | received(at, from, to)),
        !muted(at);

    // vote-follows-flow: pointers that a user's rule joins share their votes.
    advised_vote(other, ty, weight, site, why) <--
        advised_vote(one, ty, weight, site, why), (advised_flow(one, other) | advised_flow(other, one));
}
