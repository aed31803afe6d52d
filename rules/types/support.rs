//! How far each answer can be trusted, for the list of types.

use super::weight::{CAST, DESCRIBED, HINT, Weight};
use crate::datalog::program::program;
use crate::datalog::provenance::Rule;
use crate::datalog::storage::set;
use crate::datalog::type_table::TypeTable;
use crate::datalog::var::Var;
use crate::ir::{Offset, Place, Type, Value};

program! {
    pub struct Support<'a, W: Rule> as "support";

    extern relation types(types: TypeTable<'a>);
    #[ds(set)]
    extern relation pointee(ptr: Var, ty: Type);
    extern relation vote(ptr: Var, ty: Type, weight: Weight, site: Value, rule: W);
    extern relation effective_vote(ptr: Var, ty: Type, weight: Weight, site: Value, rule: W);
    extern relation drawn_flow(from: Var, to: Var, weight: Weight, site: Value, rule: W);
    extern relation flow(a: Var, b: Var, weight: Weight, site: Value, rule: W);
    extern relation address(site: Value, base: Var, to: Var, offset: Offset<'a>);

    /// The struct `ty` is made, and has no name in the source.
    #[ds(set)]
    relation is_nameless(ty: Type);
    /// Some use or neighbour of `ptr` has another type.
    #[ds(set)]
    relation is_disputed(ptr: Var);

    // lost-evidence: a use or a flow that needs a cast speaks against the answer, and so do many types.
    is_disputed(ptr) <--
        effective_vote(ptr, voted, weight, site, _), if *weight > HINT, pointee(ptr, ty), types(types),
        if !types.starts_with(*ty, *voted) || *site == Place::NOWHERE.0 && *voted == Type::I8 && *weight < DESCRIBED;
    is_disputed(a), is_disputed(b) <--
        drawn_flow(a, b, weight, _, _), if *weight >= CAST, pointee(a, from), pointee(b, to), types(types),
        if types.decay(*from) != types.decay(*to) && !types.is_bytes(*from) && !types.is_bytes(*to);
    is_disputed(b) <--
        flow(a, b, weight, _, _), if *weight > HINT, pointee(a, from), pointee(b, to), types(types),
        if types.is_bytes(*from) && !types.is_bytes(*to);

    // cast-offset: so does an offset that leads to no member of the type at which it is used.
    //     load i32, ptr %p; load double, ptr (%p + 8), where %p is an i32*    =>    %p is contested
    is_disputed(base) <--
        address(_, base, to, offset), pointee(base, outer), pointee(to, inner), types(types), if !types.leads_to(*outer, offset, *inner);

    /// Pointer `ptr` is declared to be what it has come out as.
    #[ds(set)]
    relation is_stated(ptr: Var);
    /// The uses of `ptr` itself show its type, and could not be those of a first member.
    #[ds(set)]
    relation is_shown(ptr: Var);
    /// Pointer `ptr` is passed on, as what it is, to one whose type is shown or stated, or comes from such a one.
    #[ds(set)]
    relation is_backed(ptr: Var);

    // firm-evidence: one access may be to a first member, and a flow may hide a cast. A declaration, a named struct's field,
    // an index and a call leave no such doubt.
    is_stated(ptr) <-- vote(ptr, ty, weight, _, _), if *weight >= DESCRIBED, pointee(ptr, ty);
    is_shown(ptr) <-- vote(ptr, ty, weight, _, _), if *weight >= CAST, pointee(ptr, ty), types(types), if !types.is_scalar(*ty), !is_nameless(ty);
    is_shown(base) <-- address(_, base, _, offset), if !offset.terms.is_empty(), pointee(base, ty), types(types), if types.strided(offset) == *ty;
    is_backed(a) <-- (is_shown(b) | is_stated(b)), drawn_flow(a, b, weight, _, _), if *weight >= CAST, pointee(a, ty), pointee(b, ty);
    is_backed(b) <-- (is_shown(a) | is_stated(a)), drawn_flow(a, b, weight, _, _), if *weight >= CAST, pointee(a, ty), pointee(b, ty);

    /// The answer for `ptr` is contested.
    #[ds(set)]
    relation is_contested(ptr: Var);
    /// The answer for `ptr` is unanimous.
    #[ds(set)]
    relation is_unanimous(ptr: Var);

    // support: any answer that is neither is tentative.
    is_contested(ptr) <-- is_disputed(ptr);
    is_unanimous(ptr) <-- (is_stated(ptr) | is_shown(ptr) | is_backed(ptr)), !is_disputed(ptr);
}
