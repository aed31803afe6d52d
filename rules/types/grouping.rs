//! Merges each variable of the program with its copies, at the start of a round.
//!
//! From here on, a variable stands for its whole group: itself and its copies.

use super::weight::{CAST, Weight};
use crate::datalog::program::program;
use crate::datalog::provenance::Rule;
use crate::datalog::storage::set;
use crate::datalog::var::Var;
use crate::ir::Value;

program! {
    pub struct Grouping<W: Rule> as "grouping";

    extern relation copy(copy: Var, variable: Var, site: Value, rule: W);
    #[ds(set)]
    extern relation gives_any(ptr: Var);
    /// Pointers `a` and `b` are in one group, because of `site` and by `rule`.
    relation same(a: Var, b: Var, site: Value, rule: W);
    /// The `copy` of `variable` is left to its own uses.
    relation parted(variable: Var, copy: Var, weight: Weight, site: Value, rule: W);

    // copy-keeps-type: a copy has the type of its variable.
    //     %p = load ptr, ptr %list    =>    every use of %p speaks for the pointer in %list
    same(value, variable, site, why) <-- copy(value, variable, site, why), !gives_any(variable);

    // copy-of-generic: each copy of a generic pointer is cast at once to what it is used as.
    //     %p = call ptr @malloc(i64 8)    =>    %p has a type of its own
    parted(variable, value, CAST, site, why) <-- copy(value, variable, site, why), gives_any(variable);
}
