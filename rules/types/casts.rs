//! Drops the flows that are casts in the program itself, so that a `void *` joins none of its neighbours.

use super::weight::{CAST, HINT, STEP, Weight};
use crate::datalog::program::program;
use crate::datalog::provenance::Rule;
use crate::datalog::storage::set;
use crate::datalog::type_table::TypeTable;
use crate::datalog::var::Var;
use crate::ir::{Offset, Type, Value};

program! {
    pub struct Casts<'a, W: Rule> as "casts";

    extern relation types(types: TypeTable<'a>);
    /// Pointer `from` flows into `to`, with `weight`, because of `site` and by `rule`.
    relation drawn_flow(from: Var, to: Var, weight: Weight, site: Value, rule: W);
    extern relation address(site: Value, base: Var, to: Var, offset: Offset<'a>);
    extern relation own_frame(ptr: Var, ty: Type);
    #[ds(set)]
    extern relation takes_any(ptr: Var);
    #[ds(set)]
    extern relation gives_any(ptr: Var);
    extern relation expects(ptr: Var, ty: Type);

    /// The program casts where `from` flows into `to`.
    #[ds(set)]
    relation is_cast(from: Var, to: Var);
    /// As in the schema, without the casts.
    relation flow(a: Var, b: Var, weight: Weight, site: Value, rule: W);
    /// The flow `from` `to` at `site` is a cast, by `rule`.
    relation dropped(from: Var, to: Var, site: Value, rule: W);

    // generic-pointer: a pointer that is used at many types joins none of them.
    //     call void @release(ptr %a); call void @release(ptr %b)    =>    %a and %b stay apart
    is_cast(a, b), dropped(a, b, site, W::rule("generic-pointer")) <-- takes_any(b), drawn_flow(a, b, _, site, _);
    is_cast(a, b), dropped(a, b, site, W::rule("generic-pointer")) <--
        gives_any(a), drawn_flow(a, b, _, site, _), !takes_any(b);

    // own-struct: two pointers that are each used as a struct of their own keep them.
    //     getelementptr %Base, ptr %p, ..; getelementptr %Derived, ptr %q, ..; %p flows into %q    =>    a cast
    is_cast(a, b), dropped(a, b, site, W::rule("own-struct")) <--
        own_frame(a, from), drawn_flow(a, b, _, site, _), own_frame(b, to), types(types),
        if from != to && types.is_struct(*from) && types.is_struct(*to);

    // first-member-flow: a container may stand where its first member is expected.
    //     @f is given a %Value and a %Slot = { %Value, i32 }    =>    its parameter points at %Value
    is_cast(a, b), dropped(a, b, site, W::rule("first-member-flow")) <--
        expects(b, inner), drawn_flow(a, b, _, site, _), own_frame(a, outer), types(types),
        if inner != outer && types.starts_with(*outer, *inner);

    /// Instruction `site` adds a constant number of bytes to `base`.
    relation byte_step(site: Value, base: Var);

    // weaker-flow: a pointer's own use outweighs one flow, and a constant byte offset may well be a field's.
    //     %q = getelementptr i8, ptr %p, i64 8    =>    %p and %q agree only where nothing else speaks
    byte_step(site, base) <--
        address(site, base, _, offset), types(types), if types.is_bytes(offset.source) && offset.terms.is_empty();
    flow(a, b, if *weight == CAST { STEP } else { *weight }, site, why) <--
        drawn_flow(a, b, weight, site, why), if *weight != STEP, !is_cast(a, b);
    flow(a, b, STEP, site, why) <--
        drawn_flow(a, b, weight, site, why), if *weight == STEP, !is_cast(a, b), !byte_step(site, _);
    flow(a, b, HINT, site, why) <-- byte_step(site, _), drawn_flow(a, b, _, site, why), !is_cast(a, b);
}
