//! Where each resource may come from.
//!
//! A resource is an origin and an offset. The offset is an ordinary integer, so only origins need
//! following: through merges, calls and memory, slot by slot. The flow is directed, because unification
//! would give a tag to every buffer that ever meets another.

crate::rules::ascent_source! {
    /// Follows each resource back to where it starts.
    #[doc(hidden)]
    origins:
    /// Node `.0` is the start of origin `.1`.
    relation root(Node, Origin);
    /// Node `.1` may be derived from node `.0`.
    relation edge(Node, Node);
    /// Node `.0` only flows into another, and the edges lead past it.
    relation passed_by(Node);
    /// Instruction `.0` stores the resource `.3` in slot `.2` of where `.1` points.
    relation stores(Value, Node, Slot, Node);
    /// Instruction `.0` loads the resource `.3` from slot `.2` of where `.1` points.
    relation loads(Value, Node, Slot, Node);
    /// The integer `.2`, which becomes a pointer, is loaded from slot `.1` of where `.0` points.
    relation loads_address(Node, Slot, Node);
    /// Integers that are not constant are stored in slot `.1` of where `.0` points.
    relation stores_integers(Node, Slot);
    /// Integers are loaded from slot `.1` of where `.0` points.
    relation loads_integers(Node, Slot);
    /// Copy `.0` reads slot `.2` of where `.1` points.
    relation copies_from(Value, Node, Slot);
    /// Copy `.0` writes slot `.2` of where `.1` points.
    relation copies_to(Value, Node, Slot);
    /// The initializer of `.0` has a pointer into `.2` in slot `.1`.
    relation initially_holds(Origin, Slot, Origin);
    /// Pointer `.0` is turned into an integer.
    #[ds(crate::datalog::storage::set)]
    relation becomes_integer(Node);

    /// Node `.0` may point into origin `.1`.
    #[ds(crate::datalog::storage::set)]
    relation origin(Node, Origin);
    /// Slot `.1` of origin `.0` may hold a pointer into `.2`.
    #[ds(crate::datalog::storage::set)]
    relation stored_in(Origin, Slot, Origin);
    /// The address of origin `.0` may be in any integer.
    #[ds(crate::datalog::storage::set)]
    relation exposed(Origin);

    // origin-flows: an origin goes wherever its pointer goes.
    //     %r = select i1 %c, ptr %a, ptr %b    =>    %r has the origins of both
    origin(node, start) <-- root(node, start);
    origin(to, start) <-- origin(from, start), edge(from, to);

    /// The resource `.2` is stored in slot `.1` of origin `.0`, by instruction `.3`.
    relation written(Origin, Slot, Node, Value);
    /// The resource or address `.2` is loaded from slot `.1` of origin `.0`.
    relation read(Origin, Slot, Node);

    /// Memory or an integer may give node `.0` a pointer into `.1`, if their address spaces allow.
    #[ds(crate::datalog::storage::set)]
    relation offered(Node, Origin);

    // stored-origin: a slot holds the origins of all that is stored there. Nothing is stored through null.
    stored_in(object, slot, start) <-- initially_holds(object, slot, start);
    written(object, slot, value, site) <-- origin(at, object), stores(site, at, slot, value), if *object != Origin::NULL;
    stored_in(object, slot, start) <-- written(object, slot, value, _), origin(value, start);

    // loaded-origin: a load has the origins of every slot that it may overlap, and zeroed memory is null.
    read(object, slot, value) <-- origin(at, object), loads(_, at, slot, value);
    read(object, slot, value) <-- origin(at, object), loads_address(at, slot, value);
    offered(value, start) <-- read(object, slot, value), stored_in(object, kept, start), if slot.overlaps(*kept);
    origin(value, start) <-- read(object, slot, value), stored_in(object, kept, start), if slot.surely_overlaps(*kept);
    origin(value, Origin::NULL) <-- loads(_, _, _, value);

    /// The loaded pointer `.0` is in address space `.1`.
    relation loaded_in(Node, Space);
    /// The input gives the address of origin `.0` in address space `.1`.
    relation starts_in(Origin, Space);
    /// Some cast turns a pointer of space `.0` into one of space `.1`.
    #[ds(crate::datalog::storage::set)]
    relation converts(Space, Space);
    /// Some `inttoptr` makes a pointer of space `.0`.
    relation forges(Space);
    /// Space `.0` may include any other, so a pointer needs no cast to enter or leave it through memory.
    #[ds(crate::datalog::storage::set)]
    relation flat(Space);

    // space-filter: where it is unsure which slot a load reads, it gets only origins that can be in its address space.
    // A load that is known to change a pointer's space counts as a cast.
    converts(space, space) <-- starts_in(_, space);
    converts(from, to) <-- forges(to), starts_in(_, from);
    converts(from, to) <-- converts(from, between), converts(between, to);
    converts(from, to) <-- origin(value, start), loaded_in(value, to), starts_in(start, from);
    origin(value, start) <-- offered(value, start), loaded_in(value, to), starts_in(start, from),
        (converts(from, to) | flat(from) | flat(to));
    origin(value, start) <-- offered(value, start), (!loaded_in(value, _) | !starts_in(start, _));

    /// Copy `.2` reads slot `.1` of origin `.0`.
    relation copy_reads(Origin, Slot, Value);
    /// Copy `.2` writes slot `.1` of origin `.0`.
    relation copy_writes(Origin, Slot, Value);
    /// Copy `.0` carries a pointer into `.2`, in slot `.1` counted from its own first byte.
    #[ds(crate::datalog::storage::set)]
    relation carried(Value, Slot, Origin);

    // copied-origin: `memcpy` carries slots from object to object.
    copy_reads(object, slot, site) <-- origin(at, object), copies_from(site, at, slot);
    copy_writes(object, slot, site) <-- origin(at, object), copies_to(site, at, slot), if *object != Origin::NULL;
    carried(site, kept.relative_to(*slot), start) <--
        copy_reads(object, slot, site), stored_in(object, kept, start), if slot.overlaps(*kept);
    stored_in(object, kept.placed_in(*slot), start) <-- carried(site, kept, start), copy_writes(object, slot, site);

    /// Integers are loaded from slot `.1` of origin `.0`.
    #[ds(crate::datalog::storage::set)]
    relation read_as_integers(Origin, Slot);
    /// Node `.0` may be any address that is exposed.
    #[ds(crate::datalog::storage::set)]
    relation untraced(Node);

    // punned-pointer: where integers and pointers share bytes, as in a union, a pointer may be any that is exposed.
    // A made-up address is none, so a function pointer that is only compared gets no access refused.
    stored_in(object, slot, Origin::ANY) <-- origin(at, object), stores_integers(at, slot), if *object != Origin::NULL;
    read_as_integers(object, slot) <-- origin(at, object), loads_integers(at, slot);
    exposed(start) <-- read_as_integers(object, slot), stored_in(object, kept, start), if slot.overlaps(*kept);
    exposed(start) <-- origin(node, start), becomes_integer(node);
    untraced(node) <-- (offered(node, start) | root(node, start)), if *start == Origin::ANY;
    offered(node, start) <-- untraced(node), exposed(start), !made_up(start, _, _);

    /// Node `.0` may point into `.1`, which is memory or a handle.
    relation real_origin(Node, Origin);
    /// A pointer into origin `.0` may be stored or turned into an integer, so its tag must be small.
    #[ds(crate::datalog::storage::set)]
    relation encoded(Origin);

    /// Origin `.0` is an array of descriptors.
    #[ds(crate::datalog::storage::set)]
    relation is_array(Origin);
    /// Node `.0` carries a tag at run time, which tells its origin.
    #[ds(crate::datalog::storage::set)]
    relation tagged(Node);

    // tag: one possible origin leaves no trace. Several need a tag, which also carries an index or a number.
    tagged(node) <-- origin(node, one), agg other = any(start) in origin(node, start), if other != *one;
    tagged(node) <-- is_array(start), origin(node, start);
    tagged(node) <-- origin(node, start), kind(start, kind), if *kind == Kind::Number;

    // passed-tag: a node whose origins are not followed hands on whatever tag it gets.
    tagged(node) <-- passed_by(node);

    // real-origin: null and made-up addresses can be compared, and nothing else.
    real_origin(node, start) <-- origin(node, start), kind(start, kind), if kind.is_real();
    // encoded-origin: in memory and in integers, a pointer is its tag and its offset.
    encoded(start) <-- stored_in(_, _, start);
    encoded(start) <-- exposed(start);
}
