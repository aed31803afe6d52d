//! Which calls are inlined so that each resource keeps one origin.
//!
//! A pointer that crosses a call is a tag and an offset, so any call could stay. Inlining spares the tag,
//! and is worth it for as long as it does not multiply the code.

use super::budget::{CallTerm, within_budget};
use crate::ir::{Function, Value};

crate::rules::ascent! {
    #![ds(crate::datalog::storage::dense)]
    pub struct Inlining;

    /// Instruction `.0` of function `.1` calls function `.2`.
    relation call(Value, Function, Function);
    /// Function `.0` has `.1` instructions.
    relation size(Function, usize);
    /// Function `.0` is an entry point.
    relation entry_point(Function);
    /// Function `.0` takes or returns a resource, on a target where that needs a tag.
    relation passes_resource(Function);
    /// Function `.0` takes or returns a pointer.
    relation passes_pointer(Function);
    /// Some aggregate holds a resource. It has one row or none.
    relation hides_resources(bool);
    /// Function `.0` takes or returns an aggregate that is split.
    relation passes_split_aggregate(Function);
    /// Function `.0` asks the host about an image or a sampler.
    relation asks_about_argument(Function);

    /// Function `.0`, or one that it calls, asks the host about an image or a sampler.
    #[ds(crate::datalog::storage::set)]
    relation needs_arguments(Function);
    /// Function `.0` names a work-group variable, and is for OpenCL.
    relation names_shared(Function);

    /// Function `.0` names a work-group variable, itself or through its callees.
    #[ds(crate::datalog::storage::set)]
    relation reaches_shared(Function);
    /// No call to function `.0` can stay.
    #[ds(crate::datalog::storage::set)]
    relation must_inline(Function);
    /// What the budget weighs.
    relation term(CallTerm);
    /// Every call to function `.0` is inlined.
    #[ds(crate::datalog::storage::set)]
    relation inlined(Function);
    /// Call `.0` is inlined.
    relation inline(Value);

    // called-entry-point: an entry point loses its parameters to the interface, so nothing can call it.
    must_inline(function) <-- entry_point(function);

    // split-signature: the pieces of a split aggregate stay with their caller.
    must_inline(function) <-- passes_split_aggregate(function);

    // argument-property: the answer is among the push constants of one kernel, so the question moves there.
    needs_arguments(function) <-- asks_about_argument(function);
    needs_arguments(caller) <-- needs_arguments(callee), call(_, caller, callee);
    must_inline(function) <-- needs_arguments(function);

    // shared-variable: OpenCL C declares these in kernels only, and some drivers lose one that is named elsewhere.
    reaches_shared(function) <-- names_shared(function);
    reaches_shared(caller) <-- reaches_shared(callee), call(_, caller, callee);
    term(CallTerm::Wanted(*function)) <-- reaches_shared(function);

    // hidden-resource: any pointer may lead to a local with a resource in it, which only inlining can free.
    term(CallTerm::Wanted(*function)) <-- hides_resources(_), passes_pointer(function);

    // resource-argument: a call that passes a resource is inlined, unless its many copies would be too large.
    term(CallTerm::Size(*function, *size)) <-- size(function, size);
    term(CallTerm::Call(*caller, *callee)) <-- call(_, caller, callee);
    term(CallTerm::Needed(*function)) <-- must_inline(function);
    term(CallTerm::Wanted(*function)) <-- passes_resource(function);
    inlined(function) <-- agg function = within_budget(term) in term(term);
    inline(site) <-- inlined(callee), call(site, _, callee);
}
