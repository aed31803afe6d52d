//! Teaches pointee a runtime's conventions, with rules of your own.
//!
//! [`rule_set!`](crate::rule_set) compiles [ascent](https://docs.rs/ascent) rules against the public
//! relations, and [`Options::rules`] takes the result. Your crate needs its own dependency on the
//! `ascent` that pointee uses. `docs/rules.md` lists the relations.
//!
//! ```
//! pointee::rule_set! {
//!     /// The first parameter of `@submit` is an array of floats.
//!     Runtime:
//!     vote(ptr, Type::F32, FIXED, site, "submit-takes-floats") <--
//!         parameter(site, name, position, ptr), if *name == "submit" && *position == 0;
//! }
//!
//! let mut options = pointee::Options::default();
//! options.rules.push(&Runtime);
//! let typed = pointee::typed_llvm(b"declare void @submit(ptr)", &options)?;
//! assert!(typed.contains("declare void @submit(float*)"));
//! # Ok::<(), pointee::Error>(())
//! ```

use crate::Options;
use crate::diagnostic::{Code, Fault, Result};
#[doc(hidden)]
pub use crate::infer::facts::Facts;
pub use crate::infer::facts::{RuleSet, TypeTable, Var, W};
pub use crate::ir::{Field, Offset, Type, Value};
use crate::ir::{Module, Place};
#[doc(hidden)]
pub use crate::rules::schema::schema;
pub use crate::rules::types::weight::{CAST, FIXED, HINT, Weight};

/// Defines a unit struct that implements [`RuleSet`], from rules in ascent's syntax.
///
/// The rules see the public relations and all of [`crate::api::extend`], and may declare relations of their own.
/// Every relation is a set, so rules may recurse.
#[macro_export]
macro_rules! rule_set {
    ($(#[$attribute:meta])* $visibility:vis $name:ident: $($rules:tt)*) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug)]
        $visibility struct $name;

        const _: () = {
            use $crate::storage::hashed as storage;
            use $crate::extend::*;

            ::ascent::ascent! {
                #![ds(storage)]
                struct Program<'a>;
                include_source!(schema);
                $($rules)*
            }

            impl RuleSet for $name {
                fn apply(&self, facts: &mut Facts<'_>) {
                    let mut program = Program::default();
                    $crate::__with_facts!($crate::__swap, program, facts: types vote flow holds suppressed resource rejected points_at);
                    program.run();
                    $crate::__with_facts!($crate::__swap, program, facts: types vote flow holds suppressed resource rejected points_at);
                }
            }
        };
    };
}

/// Adds the evidence of the user's rules.
pub(crate) fn apply(options: &Options, facts: &mut Facts<'_>) {
    options.rules.iter().for_each(|rules| rules.apply(facts));
    // No output has a pointer to `void`. As in a hint, it points at bytes and joins nothing.
    for (pointer, ty, weight, site, _) in facts.vote.iter_mut().filter(|vote| vote.1 == Type::VOID) {
        *ty = Type::I8;
        facts.untyped.extend((*weight >= FIXED).then_some((*site, *pointer)));
    }
}

/// Runs the user's rules again, on facts that hold the result, for what they reject.
pub(crate) fn check(module: &Module<'_>, options: &Options, mut facts: Facts<'_>) -> Result<()> {
    apply(options, &mut facts);
    let place = |site: Value| module.values.get(site).map_or(Place::NOWHERE, |data| data.place);
    let first = facts.rejected.into_iter().map(|(site, message)| (place(site), message)).min();
    first.map_or(Ok(()), |(place, message)| Err(Fault::new(Code::Rejected, message).at(place)))
}
