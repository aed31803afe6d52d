//! The rows of the public schema, as they pass from the extractor through users' rules to the stock ones.

use std::fmt::Debug;

/// Rules that run beside pointee's own. [`rule_set!`](crate::rule_set) implements this.
pub trait RuleSet: Debug + Sync + std::panic::RefUnwindSafe {
    /// Reads the facts, and adds what follows from them.
    #[doc(hidden)]
    fn apply(&self, facts: &mut Facts<'_>);
}

mod hidden {
    #![allow(missing_docs)]

    use crate::datalog::program::program;
    use crate::datalog::provenance::W;
    use crate::datalog::type_table::TypeTable;
    use crate::datalog::var::Var;
    use crate::ir::{Field, Offset, Type, Value};
    use crate::rules::schema;
    use crate::rules::types::weight::Weight;

    program! {
        pub struct Facts<'a> as "schema";
        include schema;
    }
}
pub use hidden::Facts;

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
