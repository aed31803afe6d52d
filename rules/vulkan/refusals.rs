//! What logical addressing cannot express, and what it can only assume.

crate::rules::ascent_source! {
    /// Finds the uses of resources that have no logical form.
    #[doc(hidden)]
    refusals:
    /// Instruction `.0` of function `.1` reads or writes through node `.2`, or uses it as a handle.
    relation dereferences(Value, Function, Node);
    /// Origin `.0` is what the `inttoptr` with node `.1` makes up. `.2` tells what it is made from.
    relation made_up(Origin, Node, Integer);
    /// Instruction `.0` tests the pointers `.1` and `.2` for equality.
    relation equates(Value, Node, Node);
    /// Origin `.0` is an argument of kernel `.1`.
    relation owner(Origin, Function);

    /// Instruction `.0` cannot be translated.
    relation illegal(Value, Refusal);
    /// Instruction `.0` takes an argument to differ from every other and from null.
    #[ds(crate::datalog::storage::set)]
    relation assumes_distinct(Value);
    /// Load `.0` is taken to give a pointer that the module stored, although it may give bytes from a buffer.
    #[ds(crate::datalog::storage::set)]
    relation assumes_own(Value);

    // pointer-into-buffer: the host would see an address, and a logical pointer has none.
    illegal(site, Refusal::Stored) <--
        written(object, _, value, site), kind(object, kind), if kind.is_the_hosts(), real_origin(value, _);
    illegal(site, Refusal::Copied) <--
        copy_writes(object, _, site), kind(object, kind), if kind.is_the_hosts(),
        copy_reads(source, range, site), stored_in(source, slot, start), if slot.surely_overlaps(*range),
        kind(start, held), if held.is_real();

    // pointer-outlives-launch: a program-scope variable is still there when the argument is bound anew.
    illegal(site, Refusal::Stored) <--
        written(object, _, value, site), kind(object, kind), if *kind == Kind::Program,
        origin(value, start), owner(start, _);

    // pointer-from-buffer: an address that the host wrote belongs to no binding.
    stored_in(object, Slot::WHOLE, Origin::HOST) <-- kind(object, kind), if kind.is_the_hosts();
    illegal(site, Refusal::Loaded) <--
        loads(site, at, _, _), origin(at, object), kind(object, kind), if kind.is_the_hosts();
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

    /// Instruction `.0` puts the tag and the offset of node `.1` into one word.
    relation packs(Value, Node);

    // packed-descriptor: that word has no room for an index into an array of descriptors.
    illegal(site, Refusal::Packed) <-- packs(site, node), origin(node, start), is_array(start);

    /// The `phi` or `select` `.1` may choose the integer `.0`, which is on its way to becoming a pointer.
    relation chooses(Node, Node);
    /// Node `.0` may be an integer that no pointer went into, although it may also be one that some did.
    #[ds(crate::datalog::storage::set)]
    relation doubtful(Node);

    // address-or-number: one known choice does not vouch for the others.
    doubtful(choice) <-- chooses(number, choice), !real_origin(number, _), real_origin(choice, _);
    doubtful(to) <-- doubtful(from), edge(from, to);
    illegal(site, Refusal::FromInteger(*cast)) <--
        doubtful(cast), made_up(start, cast, _), origin(node, start), dereferences(site, _, node);

    // distinct-arguments: the host may bind one buffer twice, or none, and the module cannot tell.
    assumes_distinct(site) <--
        equates(site, left, right), origin(left, argument), owner(argument, _), origin(right, other),
        if argument != other, kind(other, kind), if *kind == Kind::Storage || *right == Node::NULL;

    /// Function `.0` calls function `.1`.
    relation calls(Function, Function);
    /// `.0` is one of several kernels.
    relation kernel(Function);
    /// Function `.0` may run in kernel `.1`.
    #[ds(crate::datalog::storage::set)]
    relation runs_in(Function, Function);
    /// Function `.0` may run in more than one kernel.
    #[ds(crate::datalog::storage::set)]
    relation common(Function);
    /// Each kernel gets a copy of function `.0`.
    #[ds(crate::datalog::storage::set)]
    relation specialize(Function);

    // one-kernels-arguments: a kernel must not so much as mention the bindings of another.
    runs_in(kernel, kernel) <-- kernel(kernel);
    runs_in(callee, kernel) <-- runs_in(caller, kernel), calls(caller, callee);
    common(function) <-- runs_in(function, one), agg other = any(kernel) in runs_in(function, kernel), if other != *one;
    specialize(function) <-- common(function), dereferences(_, function, node), origin(node, start), owner(start, _);
    specialize(caller) <-- specialize(callee), calls(caller, callee), common(caller);
}
