//! Teaches pointee a runtime's conventions, with rules of your own.
//!
//! [`rule_set!`](crate::rule_set) compiles [ascent](https://docs.rs/ascent) rules against the public
//! relations, and [`Options::rules`](crate::Options::rules) takes the result. Your crate needs its own dependency
//! on the `ascent` that pointee uses. `docs/rules.md` lists the relations.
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

pub use crate::datalog::provenance::W;
pub use crate::datalog::type_table::TypeTable;
pub use crate::datalog::var::Var;
pub use crate::ir::{Field, Offset, Type, Value};
#[doc(hidden)]
pub use crate::rules::extension::Facts;
pub use crate::rules::extension::RuleSet;
pub use crate::rules::schema::details::Bits;
#[doc(hidden)]
pub use crate::rules::schema::{details::details, records::records, schema};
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
                include_source!(records);
                include_source!(details);
                $($rules)*
            }

            impl RuleSet for $name {
                fn apply(&self, facts: &mut Facts<'_>) {
                    let mut program = Program::default();
                    $crate::__with_schema!($crate::__swap, program, facts:);
                    program.run();
                    $crate::__with_schema!($crate::__swap, program, facts:);
                }
            }
        };
    };
}
