//! Which functions give up their bodies, and call an identical one.
//!
//! Templates, generics and macros write the same code under several names. On a target that keeps calls, one body
//! serves them all, and each name stays a function of its own.

use ascent::aggregators::min;

use crate::datalog::program::program;
use crate::datalog::storage::set;
use crate::ir::Function;

/// A shorter function is left alone: a driver may not inline the further call, and little would be saved.
pub const LEAST_INSTRUCTIONS: usize = 500;

/// A function is compared with at most so many others of its size, which keeps the search linear.
pub const MOST_COMPARISONS: usize = 8;

program! {
    pub struct Identical as "identical";

    /// `function` is no entry point, and has the type, the attributes and the body of all others of `class`.
    relation body_class(function: Function, class: Function);
    /// A linker may put another definition in the place of `function`.
    #[ds(set)]
    relation is_interposable(function: Function);
    /// `function` can stand for its `class`.
    relation stands_for(class: Function, function: Function);
    /// The body of `copy` becomes a call to `original`.
    relation forwards_to(copy: Function, original: Function);

    // identical-function: the first of a class that no linker replaces keeps its body, and the others call it.
    stands_for(class, function) <-- body_class(function, class), !is_interposable(function);
    forwards_to(copy, original) <--
        body_class(copy, class), agg original = min(function) in stands_for(class, function), if original != *copy;
}
