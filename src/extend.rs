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

use std::fmt::Debug;

use crate::Options;
use crate::diagnostic::{Code, Fault, Result};
pub use crate::facts::Var;
pub use crate::ir::{Field, Offset, Type, Value};
use crate::ir::{Module, Place};
#[doc(hidden)]
pub use crate::rules::schema::schema;
pub use crate::rules::weight::{CAST, FIXED, HINT, Weight};
pub use crate::solve::TypeTable;

/// The last column of `vote`, `flow`, `holds`, `suppressed` and `resource`: the name by which `explain` cites a rule.
pub type W = &'static str;

/// Rules that run beside pointee's own. [`rule_set!`](crate::rule_set) implements this.
pub trait RuleSet: Debug + Sync + std::panic::RefUnwindSafe {
    /// Reads the facts, and adds what follows from them.
    #[doc(hidden)]
    fn apply(&self, facts: &mut Facts<'_>);
}

mod hidden {
    #![allow(missing_docs)]
    use super::{Field, Offset, Type, TypeTable, Value, Var, W, Weight};

    ascent::ascent! {
        #![ds(crate::solve::storage::dense)]
        pub struct Facts<'a>;
        include_source!(crate::rules::schema::schema);
    }
}
#[doc(hidden)]
pub use hidden::Facts;

/// Defines a unit struct that implements [`RuleSet`], from rules in ascent's syntax.
///
/// The rules see the public relations and all of [`crate::extend`], and may declare relations of their own.
/// Every relation is a set, so rules may recurse.
#[macro_export]
macro_rules! rule_set {
    ($(#[$attribute:meta])* $visibility:vis $name:ident: $($rules:tt)*) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug)]
        $visibility struct $name;

        const _: () = {
            use $crate::__storage::hashed as storage;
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

/// Calls a macro with its own arguments and then the relations that describe the module.
#[doc(hidden)]
#[macro_export]
macro_rules! __with_facts {
    ($callback:path, $($arguments:tt)*) => {
        $callback! {
            $($arguments)*
            named_type field_variable parameter returns call object pointer_object local_pointer load store underaligned
            operand transfer address passes argument result received member pairs used_as_handle indirect_call signature
            declared mangled standard hinted declared_content untyped tagged_member tagged_pointer described described_value
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __swap {
    ($left:ident, $right:ident: $($relation:ident)*) => {
        $(::std::mem::swap(&mut $left.$relation, &mut $right.$relation);)*
    };
}

/// Adds the evidence of the user's rules.
pub(crate) fn apply(options: &Options, facts: &mut Facts<'_>) {
    options.rules.iter().for_each(|rules| rules.apply(facts));
}

/// Runs the user's rules again, on facts that hold the result, for what they reject.
pub(crate) fn check(module: &Module<'_>, options: &Options, mut facts: Facts<'_>) -> Result<()> {
    apply(options, &mut facts);
    let place = |site: Value| module.values.get(site).map_or(Place::NOWHERE, |data| data.place);
    let first = facts.rejected.into_iter().map(|(site, message)| (place(site), message)).min();
    first.map_or(Ok(()), |(place, message)| Err(Fault::new(Code::Rejected, message).at(place)))
}
