//! What logical addressing cannot express, and what it can only assume.

use crate::datalog::program::source;

source! {
    refusals:
    /// Instruction `site` of `function` reads or writes through `node`, or uses it as a handle.
    relation dereferences(site: Value, function: Function, node: Node);
    /// `origin` is what the `inttoptr` with node `cast` makes up. `integer` tells what it is made from.
    relation made_up(origin: Origin, cast: Node, integer: Integer);
    /// Instruction `site` tests the pointers `left` and `right` for equality.
    relation equates(site: Value, left: Node, right: Node);
    /// `origin` is an argument of `kernel`.
    relation owner(origin: Origin, kernel: Function);

    /// Instruction `site` cannot be translated.
    relation illegal(site: Value, refusal: Refusal);
    /// Instruction `site` takes an argument to differ from every other and from null.
    #[ds(set)]
    relation assumes_distinct(site: Value);
    /// Load `site` is taken to give a pointer that the module stored, although it may give bytes from a buffer.
    #[ds(set)]
    relation assumes_own(site: Value);

    // pointer-into-buffer: the host would see an address, and a logical pointer has none.
    illegal(site, Refusal::Stored) <--
        written(object, _, value, site), kind(object, kind), if kind.is_host_visible(), real_origin(value, _);
    illegal(site, Refusal::Copied) <--
        copy_writes(object, _, site), kind(object, kind), if kind.is_host_visible(),
        copy_reads(source, range, site), stored_in(source, slot, start), if slot.surely_overlaps(*range),
        kind(start, held), if held.is_real();

    // pointer-outlives-launch: a program-scope variable is still there when the argument is bound anew.
    illegal(site, Refusal::Stored) <--
        written(object, _, value, site), kind(object, kind), if *kind == Kind::Program,
        origin(value, start), owner(start, _);

    // pointer-from-buffer: an address that the host wrote belongs to no binding.
    stored_in(object, Slot::WHOLE, Origin::HOST) <-- kind(object, kind), if kind.is_host_visible();
    illegal(site, Refusal::Loaded) <--
        loads(site, at, _, _), origin(at, object), kind(object, kind), if kind.is_host_visible();
    illegal(site, Refusal::Loaded) <--
        loads(site, _, _, value), origin(value, start), if *start == Origin::HOST, !real_origin(value, _);

    // own-pointer: a struct is often copied from a buffer before its pointers are set, and the rules do not know the order.
    assumes_own(site) <-- loads(site, _, _, value), origin(value, start), if *start == Origin::HOST, real_origin(value, _);

    // pointer-from-integer: an integer that no pointer went into names no buffer. A dangling pointer is like null.
    illegal(site, Refusal::FromInteger(*cast)) <--
        made_up(start, cast, integer), !real_origin(cast, _), origin(node, start), dereferences(site, _, node),
        if *integer == Integer::Computed;
    illegal(site, Refusal::FromInteger(*cast)) <--
        made_up(start, cast, integer), if *integer != Integer::Dangling,
        origin(node, start), !real_origin(node, _), dereferences(site, _, node);
    illegal(site, Refusal::FromInteger(*node)) <--
        origin(node, start), if *start == Origin::ANY, !real_origin(node, _), dereferences(site, _, node);

    /// Instruction `site` puts the tag and the offset of `node` into one word.
    relation packs(site: Value, node: Node);

    // packed-descriptor: that word has no room for an index into an array of descriptors.
    illegal(site, Refusal::Packed) <-- packs(site, node), origin(node, start), is_array(start);

    /// The `phi` or `select` `choice` may choose the integer `number`, which is on its way to becoming a pointer.
    relation chooses(number: Node, choice: Node);
    /// `node` may be an integer that no pointer went into, although it may also be one that some did.
    #[ds(set)]
    relation doubtful(node: Node);

    // address-or-number: one known choice does not vouch for the others.
    doubtful(choice) <-- chooses(number, choice), !real_origin(number, _), real_origin(choice, _);
    doubtful(to) <-- doubtful(from), edge(from, to);
    illegal(site, Refusal::FromInteger(*cast)) <--
        doubtful(cast), made_up(start, cast, _), origin(node, start), dereferences(site, _, node);

    // distinct-arguments: the host may bind one buffer twice, or none, and the module cannot tell.
    assumes_distinct(site) <--
        equates(site, left, right), origin(left, argument), owner(argument, _), origin(right, other),
        if argument != other, kind(other, kind), if *kind == Kind::Storage || *right == Node::NULL;

    /// Function `caller` calls function `callee`.
    relation calls(caller: Function, callee: Function);
    /// `kernel` is one of several kernels.
    relation kernel(kernel: Function);
    /// `function` may run in `kernel`.
    #[ds(set)]
    relation runs_in(function: Function, kernel: Function);
    /// `function` may run in more than one kernel.
    #[ds(set)]
    relation common(function: Function);
    /// Each kernel gets a copy of `function`.
    #[ds(set)]
    relation specialize(function: Function);

    // one-kernels-arguments: a kernel must not so much as mention the bindings of another.
    runs_in(kernel, kernel) <-- kernel(kernel);
    runs_in(callee, kernel) <-- runs_in(caller, kernel), calls(caller, callee);
    common(function) <-- runs_in(function, one), agg other = any(kernel) in runs_in(function, kernel), if other != *one;
    specialize(function) <-- common(function), dereferences(_, function, node), origin(node, start), owner(start, _);
    specialize(caller) <-- specialize(callee), calls(caller, callee), common(caller);
}
