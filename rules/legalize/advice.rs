//! Which pointers the votes of users' rules are about, on Vulkan.
//!
//! A view belongs to the memory that a pointer comes from, and inlining takes parameters and results
//! away. So a vote first travels back to whatever supplies its pointer. Only a translation with users'
//! rules runs this.

use crate::infer::facts::Var;
use crate::ir::{Type, Value};
use crate::rules::types::weight::Weight;

crate::rules::ascent! {
    #![ds(crate::datalog::storage::dense)]
    pub struct Spreading;

    /// As in the schema.
    relation argument(Value, Var, Var);
    /// As in the schema.
    relation result(Value, Var, Var);
    /// As in the schema.
    relation received(Value, Var, Var);
    /// A user's rule says that pointers `.0` and `.1` should have one pointee.
    relation flow(Var, Var);
    /// A user's rule suppresses the site `.0`.
    #[ds(crate::datalog::storage::set)]
    relation suppressed(Value);

    /// Pointer `.0` should point at a `.1`, with weight `.2`, because of `.3` and by the user's rule `.4`.
    #[ds(crate::datalog::storage::set)]
    relation vote(Var, Type, Weight, Value, &'static str);

    // vote-crosses-call: a vote on a parameter is one on each argument, and a vote on a call one on what is returned.
    vote(from, ty, weight, site, why) <--
        vote(to, ty, weight, site, why), (argument(at, from, to) | result(at, from, to) | received(at, from, to)),
        !suppressed(at);

    // vote-follows-flow: pointers that a user's rule joins share their votes.
    vote(other, ty, weight, site, why) <-- vote(one, ty, weight, site, why), (flow(one, other) | flow(other, one));
}
