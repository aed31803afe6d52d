//! What Vulkan cannot express. Most of it is refused only where a pointer cannot be an address: in a shader, with
//! 32-bit pointers, and on a device that has none. The host has no pointer to give there.

use crate::datalog::program::source;

source! {
    refusals:
    /// Instruction `site` of `function` reads or writes through `node`, or uses it as a handle.
    relation dereferences(site: Value, function: Function, node: Node);
    /// `origin` is what the `inttoptr` with node `cast` makes up. `integer` tells what it is made from.
    relation made_up(origin: Origin, cast: Node, integer: Integer);
    /// `origin` is an argument of `kernel`.
    relation owner(origin: Origin, kernel: Function);

    /// A pointer into `origin` has no spelling in a buffer.
    #[ds(set)]
    relation addressless(origin: Origin);
    /// Instruction `site` cannot be translated.
    relation illegal(site: Value, refusal: Refusal);

    // pointer-into-buffer: the host would see an address, and a logical pointer has none. Nor has an image.
    illegal(site, Refusal::Stored) <--
        written(object, _, value, site), kind(object, kind), if kind.is_host_visible(), real_origin(value, start),
        addressless(start);
    illegal(site, Refusal::Copied) <--
        copy_writes(object, _, site), kind(object, kind), if kind.is_host_visible(),
        copy_reads(source, range, site), stored_in(source, slot, start), if slot.surely_overlaps(*range),
        addressless(start);
    addressless(start) <-- kind(start, kind), if *kind == Kind::Handle;
    addressless(start) <-- kind(start, kind), if kind.is_real(), !stores_addresses(_);

    // pointer-outlives-launch: a program-scope variable is still there when the argument is bound anew.
    illegal(site, Refusal::Stored) <--
        written(object, _, value, site), kind(object, kind), if *kind == Kind::Program,
        origin(value, start), owner(start, _), addressless(start);

    // pointer-from-buffer: what the host wrote belongs to no binding.
    illegal(site, Refusal::Loaded) <--
        loads(site, at, _, value), origin(at, object), kind(object, kind), if kind.is_host_visible(),
        (!stores_addresses(_) | !loaded_in(value, _));
    illegal(site, Refusal::Loaded) <--
        loads(site, _, _, value), origin(value, start), if *start == Origin::HOST, !real_origin(value, _),
        (!stores_addresses(_) | dereferences(_, _, value));

    // pointer-from-integer: an integer that no pointer went into names no buffer. A dangling pointer is like null.
    illegal(site, Refusal::FromInteger(*cast)) <--
        made_up(start, cast, integer), !real_origin(cast, _), origin(node, start), dereferences(site, _, node),
        if *integer == Integer::Computed;
    illegal(site, Refusal::FromInteger(*cast)) <--
        made_up(start, cast, integer), if *integer != Integer::Dangling,
        origin(node, start), !real_origin(node, _), dereferences(site, _, node);
    illegal(site, Refusal::FromInteger(*node)) <--
        origin(node, start), if matches!(*start, Origin::ANY | Origin::HOST), !real_origin(node, _), dereferences(site, _, node);

    /// Instruction `site` puts the tag and the offset of `node` into one word.
    relation packs(site: Value, node: Node);

    // packed-descriptor: that word has no room for an index into an array of descriptors.
    illegal(site, Refusal::Packed) <-- packs(site, node), origin(node, start), is_array(start);

    /// Instruction `site` makes the pointer `node` from one word.
    relation unpacks(site: Value, node: Node);

    // truncated-address: nor has it room for an address.
    illegal(site, Refusal::Truncated) <-- unpacks(site, node), !stores_addresses(_), wide(node);

    /// The `phi` or `select` `choice` may choose the integer `number`, which is on its way to becoming a pointer.
    relation chooses(number: Node, choice: Node);
    /// `node` may be an integer that no pointer went into, although it may also be one that some did.
    #[ds(set)]
    relation doubtful(node: Node);

    // address-or-number: one known choice does not vouch for the others.
    doubtful(choice) <-- chooses(number, choice), !stores_addresses(_), !real_origin(number, _), real_origin(choice, _);
    doubtful(to) <-- doubtful(from), edge(from, to);
    illegal(site, Refusal::FromInteger(*cast)) <--
        doubtful(cast), made_up(start, cast, _), origin(node, start), dereferences(site, _, node);

    /// Function `caller` calls function `callee`.
    relation calls(caller: Function, callee: Function);
    /// `kernel` is a kernel.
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
