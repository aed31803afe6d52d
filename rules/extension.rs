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
    use crate::rules::schema::details::Bits;
    use crate::rules::schema::{self, details, records};
    use crate::rules::types::weight::Weight;

    program! {
        pub struct Facts<'a> as "schema";
        include schema;
        include records;
        include details;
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
            declared mangled standard hinted declared_content untyped tagged_member tagged_pointer described described_value recovered
        }
    };
}

/// The same with all relations of the schema.
#[doc(hidden)]
#[macro_export]
macro_rules! __with_schema {
    ($callback:path, $($arguments:tt)*) => {
        $crate::__with_facts! { $callback, $($arguments)*
            types vote flow holds suppressed resource rejected points_at
            record_name record_type record_member record_nests record_gap tagged_record tagged_instance tagged_element
            mangled_class sets_vtable dereferenceable_bytes moves_bits points_at_struct struct_field
            value_name value_variable in_function in_address_space offset_bytes call_argument stored_value
            number_constant string_constant has_attribute metadata_text metadata_value block_write block_read
            points_into origin_decoration is_address warned not_inlined bound_by_address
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
