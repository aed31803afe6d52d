//! Which classes of pointers get a struct, and which pointers vote for it.
//!
//! Between `accesses` and these rules, pointers have been joined into classes, each with a field for each offset.
//! Joins are tried from the best-known pointers down, and one whose fields clash is refused. An argument has at least
//! its parameter's fields, but the two join only if the callers agree, so siblings stay apart.

use ascent::aggregators::count;

use super::weight::{CAST, FIXED, Weight};
use crate::datalog::aggregators::any;
use crate::datalog::layouts::{Certainty, Policy, Standing};
use crate::datalog::program::program;
use crate::datalog::provenance::W;
use crate::datalog::storage::set;
use crate::datalog::type_table::TypeTable;
use crate::datalog::var::Var;
use crate::ir::{Offset, Type, Value};

pub const POLICY: Policy = Policy {
    // So many fields are no accident: what fits them is that struct, whatever else is passed beside it.
    telling_fields: 4,
    // A few casts among many callers do not make a `void *`.
    agreeing_share: 80,
    // A union shows two types of one size at one offset. That is forgiven for so many fields that agree.
    matches_per_union: 2,
};

program! {
    pub struct Structs<'a> as "structs";

    extern relation types(types: TypeTable<'a>);
    extern relation address(site: Value, base: Var, to: Var, offset: Offset<'a>);
    extern relation class(ptr: Var, root: Var);
    extern relation touches_field(ptr: Var, offset: i64, ty: Type, certainty: Certainty, site: Value);
    extern relation instance(ptr: Var, record: Var, standing: Standing, site: Value, rule: W);
    extern relation tagged_record(site: Value, ptr: Var, record: Var, offset: u64);
    #[ds(set)]
    extern relation has_elements(ptr: Var);
    #[ds(set)]
    extern relation is_shifted(ptr: Var);

    /// Class `root` is that of a record.
    #[ds(set)]
    relation is_record(root: Var);
    /// Class `root` has a `ty` at `offset`.
    relation class_field(root: Var, offset: u64, ty: Type);
    /// The pointer at `offset` in class `root` is of class `inner`, whose fields are known.
    relation class_holds(root: Var, offset: i64, inner: Var);
    /// The pointers of class `root` are `bytes` apart in some array.
    relation class_stride(root: Var, bytes: u64);

    /// Instruction `site` spells a field as a number of bytes.
    relation byte_field(site: Value);
    /// Instruction `site` spells a field by its struct.
    relation typed_field(site: Value);
    /// The optimiser has turned this module's fields into byte offsets. It has one row or none.
    relation has_lost_fields(holds: bool);

    // lost-fields: where most fields are still spelled by their structs, a byte offset is the program's own.
    byte_field(site) <--
        address(site, _, _, offset), types(types), if offset.terms.is_empty() && offset.bytes > 0 && types.is_bytes(offset.source);
    typed_field(site) <--
        address(site, _, _, offset), types(types), if offset.terms.is_empty() && types.names_struct(offset) && offset.source != offset.target;
    has_lost_fields(true) <-- agg bytes = count() in byte_field(_), agg typed = count() in typed_field(_), if bytes > typed;

    /// Class `root` has a field past its start.
    #[ds(set)]
    relation has_offsets_past_start(root: Var);
    /// Class `root` has fields of more than one type.
    #[ds(set)]
    relation is_varied(root: Var);
    /// Class `root` is an array of numbers or pointers.
    #[ds(set)]
    relation is_plain_array(root: Var);
    /// Class `root` points at a struct.
    #[ds(set)]
    relation is_struct(root: Var);

    // varied-fields: accesses of several types cannot all be to the elements of one array.
    has_offsets_past_start(root) <-- class_field(root, offset, _), if *offset > 0;
    is_varied(root) <-- class_field(root, _, ty), agg other = any(ty) in class_field(root, _, ty), if other != *ty;
    is_varied(root) <-- class_holds(root, _, inner), agg other = any(inner) in class_holds(root, _, inner), if other != *inner;

    // plain-array: text, samples and arguments are reached by constant offsets too, and a byte buffer is read as anything.
    //     load i8, ptr (%p + 1); load i8, ptr (%p + 2)    =>    %p points at i8
    is_plain_array(root) <--
        class_field(root, _, ty), !is_varied(root), types(types), if types.size(*ty) <= 2 || types.float(*ty).is_some();
    is_plain_array(root) <--
        class_holds(root, offset, inner), if inner != root, !is_varied(root),
        agg other = any(offset) in class_holds(root, offset, _), if other != *offset;
    is_plain_array(root) <-- has_elements(ptr), class(ptr, root), !is_varied(root);
    is_plain_array(root) <-- class_stride(root, bytes), class_field(root, offset, ty), types(types), if *offset == 0 && types.size(*ty) == *bytes;

    // made-struct: any other class with a field past its start is a struct.
    //     load i32, ptr %p; load float, ptr (%p + 4)    =>    %p points at { i32, float }
    is_struct(root) <-- has_offsets_past_start(root), has_lost_fields(_), !is_plain_array(root);
    is_struct(root) <-- is_record(root);

    /// Pointer `ptr` votes for the struct of class `root`, with `weight`, because of `site` and by `rule`.
    relation votes_for_class(ptr: Var, root: Var, weight: Weight, site: Value, rule: W);
    /// The type that the `getelementptr` `site` names is not that of its base.
    relation misleads(site: Value);

    // accessed-field: an access past a pointer's start speaks for its struct, as a typed `getelementptr` would. One with
    // an alias tag speaks for itself.
    votes_for_class(ptr, root, CAST, site, "accessed-field") <--
        touches_field(ptr, offset, _, _, site), if *offset > 0, class(ptr, root), is_struct(root), has_lost_fields(_),
        !tagged_record(site, _, _, _);

    // first-field: so does an access at the start of a pointer that has joined a struct's class.
    votes_for_class(ptr, root, CAST, site, "first-field") <--
        touches_field(ptr, offset, _, certainty, site), if *offset == 0 && *certainty != Certainty::Declared, class(ptr, root),
        is_struct(root), has_lost_fields(_), !tagged_record(site, _, _, _);

    // stated-struct: so does a virtual table, and a user's rule settles the matter.
    votes_for_class(ptr, root, if *standing == Standing::Stated { FIXED } else { CAST }, site, why) <--
        instance(ptr, record, standing, site, why), if matches!(standing, Standing::Stated | Standing::Constructed), class(record, root);

    // misleading-index: the elements of a shifted index say nothing of its base.
    misleads(site) <-- is_shifted(to), address(site, _, to, offset), types(types), if types.names_struct(offset), has_lost_fields(_);
}
