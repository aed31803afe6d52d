//! Which calls are inlined so that each resource keeps one origin.
//!
//! A pointer that crosses a call is a tag and an offset, so any call could stay. Inlining spares the tag,
//! and is worth it for as long as it does not multiply the code.

use super::budget::{CallTerm, within_budget};
use crate::datalog::program::program;
use crate::datalog::storage::set;
use crate::ir::{Function, Value};

program! {
    pub struct Inlining as "inlining";

    /// Instruction `site` of function `caller` calls function `callee`.
    relation call_site(site: Value, caller: Function, callee: Function);
    /// `function` has `count` instructions.
    relation size(function: Function, count: usize);
    /// `function` is an entry point.
    relation entry_point(function: Function);
    /// `function` takes or returns a resource, on a target where that needs a tag.
    relation passes_resource(function: Function);
    /// `function` takes or returns a pointer.
    relation passes_pointer(function: Function);
    /// Some aggregate holds a resource. It has one row or none.
    relation hides_resources(holds: bool);
    /// `function` takes or returns an aggregate that is split.
    relation passes_split_aggregate(function: Function);
    /// `function` asks the host about an image or a sampler.
    relation asks_about_argument(function: Function);

    /// `function`, or one that it calls, asks the host about an image or a sampler.
    #[ds(set)]
    relation needs_arguments(function: Function);
    /// `function` names a work-group variable, and is for OpenCL.
    relation names_shared(function: Function);

    /// `function` names a work-group variable, itself or through its callees.
    #[ds(set)]
    relation reaches_shared(function: Function);
    /// `function`, or one that it calls, does what has a meaning only in a kernel's own body.
    #[ds(set)]
    relation needs_kernel(function: Function);
    /// A user's rule wants the calls to `function` to stay.
    #[ds(set)]
    relation stays(function: Function);
    /// No call to `function` can stay.
    #[ds(set)]
    relation must_inline(function: Function);
    /// What the budget weighs.
    relation budget_term(term: CallTerm);
    /// Every call to `function` is inlined.
    #[ds(set)]
    relation inlined(function: Function);
    /// Call `site` is inlined.
    relation inline(site: Value);

    /// Binding numbers and handles may pass through any call, as in clang's HLSL. It has one row or none.
    relation binds_through_calls(holds: bool);

    // shader-function: a shader's resources are known only where its entry point names them, so no call stays.
    inlined(function) <-- binds_through_calls(_), size(function, _);

    // called-entry-point: an entry point loses its parameters to the interface, so nothing can call it.
    must_inline(function) <-- entry_point(function);

    // split-signature: the pieces of a split aggregate stay with their caller.
    must_inline(function) <-- passes_split_aggregate(function);

    // argument-property: the answer is among the push constants of one kernel, so the question moves there.
    needs_arguments(function) <-- asks_about_argument(function);
    needs_arguments(caller) <-- needs_arguments(callee), call_site(_, caller, callee);
    must_inline(function) <-- needs_arguments(function);

    // kernel-only: a warp's meetings and the work-group memory of a launch belong to one kernel, so they move there.
    needs_kernel(caller) <-- needs_kernel(callee), call_site(_, caller, callee);
    must_inline(function) <-- needs_kernel(function);

    // shared-variable: OpenCL C declares these in kernels only, and some drivers lose one that is named elsewhere.
    reaches_shared(function) <-- names_shared(function);
    reaches_shared(caller) <-- reaches_shared(callee), call_site(_, caller, callee);
    budget_term(CallTerm::Wanted(*function)) <-- reaches_shared(function), !stays(function);

    // hidden-resource: any pointer may lead to a local with a resource in it, which only inlining can free.
    budget_term(CallTerm::Wanted(*function)) <-- hides_resources(_), passes_pointer(function), !stays(function);

    /// Some call gives `function` the address of a local, on a target whose drivers inline too late.
    #[ds(set)]
    relation given_local(function: Function);
    /// Some call gives `function` a constant integer, on such a target.
    #[ds(set)]
    relation given_constant(function: Function);
    /// `caller` gives `callee` a pointer that it was given itself.
    relation hands_on(caller: Function, callee: Function);
    /// A module may have so many `values`.
    relation value_limit(values: usize);
    /// `function` has a `switch`.
    #[ds(set)]
    relation switches(function: Function);

    /// The source says `noinline` of `function`, and not merely because it is unoptimised.
    #[ds(set)]
    relation is_noinline(function: Function);
    /// A call to `function` is not inlined for speed.
    #[ds(set)]
    relation outlined(function: Function);

    // kept-call: a user's rule has asked for a call, or the programmer has, of a function that is dear to copy.
    outlined(function) <-- stays(function);
    outlined(function) <-- is_noinline(function), size(function, count), if *count > 500;

    // profitable-call: inlined, a callee keeps its caller's locals in registers, and loses the cases that it never takes.
    budget_term(CallTerm::Limit(*values)) <-- value_limit(values);
    given_local(callee) <-- given_local(caller), hands_on(caller, callee);
    budget_term(CallTerm::Profitable(*function)) <-- given_local(function), !outlined(function);
    budget_term(CallTerm::Profitable(*function)) <-- given_constant(function), switches(function), !outlined(function);

    // resource-argument: a call that passes a resource is inlined, unless its many copies would be too large.
    budget_term(CallTerm::Size(*function, *size)) <-- size(function, size);
    budget_term(CallTerm::Call(*caller, *callee)) <-- call_site(_, caller, callee);
    budget_term(CallTerm::Needed(*function)) <-- must_inline(function);
    budget_term(CallTerm::Wanted(*function)) <-- passes_resource(function), !outlined(function);
    inlined(function) <-- agg function = within_budget(term) in budget_term(term);
    inline(site) <-- inlined(callee), call_site(site, _, callee);
}
