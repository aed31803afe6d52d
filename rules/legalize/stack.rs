//! What needs a stack, what is kept there, and how large it is.
//!
//! Neither SPIR-V environment has recursion or variables of a run-time size. The functions of a cycle of calls become
//! one loop over frames, and a function with such variables takes them from an array of its own.

use ascent::aggregators::max;

use crate::datalog::aggregators::any;
use crate::datalog::program::program;
use crate::datalog::storage::set;
use crate::ir::{Function, Type, Types, Value};

/// Without `--stack-bytes`, a stack has room for this many of the largest frame.
const FRAMES: u64 = 64;
/// And no fewer bytes than this.
const LEAST_BYTES: u64 = 1024;

/// Whether the functions of a cycle keep their values of this type in the same variables, since a frame is only one
/// function's. Pointers there would each get the origins of all.
pub fn may_take_turns(types: &Types<'_>, ty: Type) -> bool {
    !types.has_pointer(ty) && !types.has_handle(ty)
}

program! {
    pub struct Cycles as "cycles";

    /// `function` calls itself, with the other functions of `cycle`.
    relation in_cycle(function: Function, cycle: usize);
    /// Instruction `site` of function `caller` calls function `callee`.
    relation call_site(site: Value, caller: Function, callee: Function);
    /// The host, or another module, may call `function`.
    #[ds(set)]
    relation is_visible(function: Function);
    /// Threads must run instruction `site` of `function` together.
    relation convergent(site: Value, function: Function);
    /// The parameter `param` of `function` is in `class`, with those that are passed for it within the cycle.
    relation cycle_parameter(param: Value, function: Function, class: usize);
    /// Some call within a cycle passes what is no parameter to one of `class`.
    relation recomputed(class: usize);

    /// `function` runs the convergent instruction `site`, itself or through its callees.
    relation converges(function: Function, site: Value);
    /// `function` has some such instruction.
    #[ds(set)]
    relation is_convergent(function: Function);
    /// The cycle of `function` cannot become a loop.
    relation refused(function: Function, site: Value);
    /// `function` keeps its signature, and starts the loop of its cycle.
    #[ds(set)]
    relation enters_cycle(function: Function);
    /// The parameters of `class` differ from frame to frame.
    #[ds(set)]
    relation varies(class: usize);
    /// The parameter `param` is the same in all frames, so it is kept once, for its `class`.
    relation invariant(param: Value, class: usize);

    // convergent-cycle: threads in one loop are at different depths, so they would not meet where the source has them.
    is_convergent(function), converges(function, site) <-- convergent(site, function);
    is_convergent(caller) <-- is_convergent(callee), call_site(_, caller, callee);
    converges(caller, site) <-- is_convergent(callee), !in_cycle(callee, _), call_site(site, caller, callee);
    refused(function, site) <-- in_cycle(function, _), converges(function, site);

    // cycle-entry: a function that is called from outside its cycle stays.
    enters_cycle(function) <-- in_cycle(function, _), is_visible(function);
    enters_cycle(callee) <-- in_cycle(callee, _), call_site(_, caller, callee), !in_cycle(caller, _);
    enters_cycle(callee) <-- in_cycle(callee, cycle), call_site(_, caller, callee), in_cycle(caller, other), if other != cycle;

    // invariant-parameter: one that is only handed on stays out of memory, and so a buffer stays a descriptor.
    varies(class) <-- recomputed(class);
    varies(class) <--
        cycle_parameter(param, function, class), agg other = any(param) in cycle_parameter(param, function, class),
        if other != *param;
    invariant(param, class) <-- cycle_parameter(param, _, class), !varies(class);
}

program! {
    pub struct StackSize as "stack";

    /// Each turn of `stack` takes `bytes` bytes, as far as that is known.
    relation frame_size(stack: usize, bytes: u64);
    /// The options ask for stacks of `bytes` bytes. It has one row or none.
    relation requested_bytes(bytes: u64);
    /// Each stack has `bytes` bytes. It has one row.
    relation stack_bytes(bytes: u64);
    /// `stack` has room for so many `frames`.
    relation capacity(stack: usize, frames: u64);

    // stack-size: the user's, or else enough for ordinary recursion. A thread's memory is dear on a GPU.
    stack_bytes(bytes) <-- requested_bytes(bytes);
    stack_bytes(largest.saturating_mul(FRAMES).max(LEAST_BYTES)) <--
        !requested_bytes(_), agg largest = max(bytes) in frame_size(_, bytes);

    // stack-depth: the first frame is always there, as it would be without recursion.
    capacity(stack, (total / bytes).max(1)) <-- stack_bytes(total), frame_size(stack, bytes);
}
