//! Which buffers are passed by address.
//!
//! A descriptor tells a kernel nothing about where its buffer is. That is exact for as long as the address is only
//! offset, accessed, and held against others of the same buffer. Once the program observes more, the host passes the
//! address itself. All addresses have one origin, device memory.

use crate::datalog::program::source;

source! {
    addresses:

    /// The host can pass addresses. It has one row or none.
    relation passes_addresses(holds: bool);
    /// So it can, and a pointer in memory is wide enough for one. It has one row or none.
    relation stores_addresses(holds: bool);
    /// A pointer of `space` may point into device memory.
    #[ds(set)]
    relation reaches_device(space: Space);
    /// The pointer `cast`, of `space`, is made from an integer that is not known to be a pointer's address.
    relation from_number(cast: Node, space: Space);
    /// The pointer `cast`, of `space`, is made from the address of `source` and an offset.
    relation from_address(cast: Node, source: Node, space: Space);
    /// `node` is a 64-bit address at run time. Any origin of the module's own is in bits that no address has.
    #[ds(set)]
    relation wide(node: Node);

    // foreign-pointer: one that the module did not store, or did not take an integer from, is an address.
    origin(node, Origin::DEVICE), because(PointsTo(*node, Origin::DEVICE), Given, "foreign-pointer") <--
        origin(node, start), loaded_in(node, space), if *start == Origin::HOST, reaches_device(space),
        stores_addresses(_);
    origin(cast, Origin::DEVICE), because(PointsTo(*cast, Origin::DEVICE), Given, "foreign-pointer") <--
        stores_addresses(_), from_number(cast, space), reaches_device(space);
    origin(cast, Origin::DEVICE), because(PointsTo(*cast, Origin::DEVICE), Given, "foreign-pointer") <--
        origin(source, start), from_address(cast, source, space), if *start == Origin::DEVICE, reaches_device(space),
        stores_addresses(_);

    // foreign-bytes: integers may be an address too, unless the input says that they are no part of a pointer.
    stored_in(object, slot, Origin::HOST) <--
        origin(at, object), stores_integers(at, slot, is_number), if !is_number && *object != Origin::NULL,
        stores_addresses(_);

    // parked-pointer: one that is stored into a buffer may come back from any other.
    exposed(start), because(Exposed(*start), Holds(*object, *start), "parked-pointer") <--
        kind(object, kind), if kind.is_shared_with_host(), stored_in(object, _, start), kind(start, held),
        if held.is_real();
    stored_in(object, Slot::WHOLE, Origin::ANY) <-- stores_addresses(_), kind(object, kind), if kind.is_shared_with_host();

    // wide-pointer: what may be an address is computed as one.
    wide(node) <-- origin(node, start), if *start == Origin::DEVICE;
    wide(node) <-- passed_by(node, end), wide(end);

    /// `origin` is a buffer that is an argument of `kernel`.
    relation buffer_argument(origin: Origin, kernel: Function);
    /// The input promises that the argument `origin` is not null.
    #[ds(set)]
    relation nonnull(origin: Origin);
    /// The input promises that the address of the argument `origin` is a multiple of `bytes`.
    relation aligned(origin: Origin, bytes: u64);
    /// The input promises that what is written through the argument `origin` is reached through no other.
    #[ds(set)]
    relation noalias(origin: Origin);
    /// The user promises that arguments are distinct, not null and aligned, and that any such addresses will do. It has
    /// one row or none.
    relation assumes_distinct(holds: bool);
    /// Instruction `site` holds `left` against `right`, which may have other origins, in the way `how`.
    relation compares(site: Value, left: Node, right: Node, how: Comparison);
    /// The result of instruction `site` depends on the address of `node` modulo `bytes`.
    relation reads_low_bits(site: Value, node: Node, bytes: u64);
    /// Instruction `site` lets the address of `node` go on as a mere integer.
    relation leaks_address(site: Value, node: Node);
    /// The host can tell the address of `origin`.
    #[ds(set)]
    relation addressable(origin: Origin);
    /// `origin` is null, or a constant that no buffer has as its address.
    #[ds(set)]
    relation nowhere(origin: Origin);
    /// Instruction `site` cannot tell `origin` from `other` without their addresses.
    relation confuses(site: Value, origin: Origin, other: Origin, how: Comparison);
    /// Instruction `site` observes the address of `origin`, according to `rule`.
    #[ds(set)]
    relation observed(origin: Origin, site: Value, rule: Observation);

    // addressable-origin: a buffer has an address. So have the module's variables, for whoever is given a pointer.
    addressable(start) <-- buffer_argument(start, _);
    addressable(start) <-- stores_addresses(_), kind(start, kind), if matches!(kind, Kind::Program | Kind::Constant);

    // null-test: the host may pass no buffer.
    //     icmp eq ptr %bias, null    =>    %bias is passed by address
    nowhere(start) <-- kind(start, kind), if *kind == Kind::Null;
    nowhere(start) <-- made_up(start, _, integer), if *integer != Integer::Computed;
    observed(start, site, Observation::NullTest) <--
        compares(site, left, right, how), if *how == Comparison::Test, !assumes_distinct(_),
        origin(left, start), buffer_argument(start, _), !nonnull(start), origin(right, other), nowhere(other);
    observed(start, site, Observation::Integer) <--
        compares(site, left, right, how), if *how == Comparison::Distance, !assumes_distinct(_),
        origin(left, start), buffer_argument(start, _), origin(right, other), nowhere(other);

    // compared-buffers: the host may pass one buffer twice, or parts of one. `noalias` only says that none overlap.
    confuses(site, start, other, how) <--
        compares(site, left, right, how), !assumes_distinct(_), origin(left, start), buffer_argument(start, kernel),
        origin(right, other), if other != start, buffer_argument(other, owner), if owner == kernel;
    confuses(site, start, other, how) <--
        compares(site, left, right, how), !assumes_distinct(_), origin(left, start),
        (buffer_argument(start, _) | host_variable(start)), addressable(start),
        origin(right, other), if *other == Origin::DEVICE;
    confuses(site, start, other, how), confuses(site, other, start, how) <--
        compares(site, left, right, how), !assumes_distinct(_), origin(left, start), buffer_argument(start, _),
        origin(right, other), host_variable(other), addressable(other);
    observed(start, site, Observation::Comparison) <-- confuses(site, start, _, how), if *how != Comparison::Overlap;
    observed(start, site, Observation::Overlap) <--
        confuses(site, start, other, how), if *how == Comparison::Overlap, !noalias(start), !noalias(other);

    // alignment-test: the low bits are known only as far as `align` says.
    observed(start, site, Observation::Alignment) <--
        reads_low_bits(site, node, bytes), !assumes_distinct(_), origin(node, start), aligned(start, known),
        if known < bytes;

    // leaked-address: an integer that is stored, tested or computed with must be the real address.
    observed(start, site, Observation::Integer) <--
        leaks_address(site, node), !assumes_distinct(_), origin(node, start), addressable(start);

    /// Integers that are loaded from `slot` of origin `object` may be a part of the address of `origin`.
    #[ds(set)]
    relation spells(object: Origin, slot: Slot, origin: Origin);

    // punned-address: so must a pointer whose bytes are read as integers.
    spells(object, slot, start) <--
        read_as_integers(object, slot, is_number), if !is_number, stored_in(object, kept, start),
        if slot.surely_overlaps(*kept), addressable(start);
    spells(object, slot, start) <--
        stores_addresses(_), read_as_integers(object, slot, is_number), if !is_number, stored_in(object, kept, start),
        if slot.overlaps(*kept), buffer_argument(start, _);
    observed(start, site, Observation::Bytes) <--
        spells(object, slot, start), !assumes_distinct(_), origin(at, object), loads_integers(site, at, read, is_number),
        if read == slot && !is_number;

    /// A pointer into `origin` that is kept in origin `object` must be an address.
    #[ds(set)]
    relation publishes(object: Origin, origin: Origin);

    // published-address: the host sees a buffer, and a program-scope variable outlives an argument's binding.
    publishes(object, start) <--
        stores_addresses(_), kind(object, kind), if kind.is_shared_with_host(), stored_in(object, _, start),
        addressable(start);
    publishes(object, start) <--
        stores_addresses(_), kind(object, kind), if *kind == Kind::Program, stored_in(object, _, start),
        buffer_argument(start, _);
    observed(start, site, Observation::Stored) <--
        publishes(object, start), written(object, _, value, site), origin(value, start);
    observed(start, site, Observation::Stored) <--
        publishes(object, start), copy_writes(object, _, site), carried(site, _, start);

    /// The user wants every buffer passed by address, and the module's data fits one record. It has one row or none.
    relation wants_data_by_address(holds: bool);
    /// The variable `origin` has `bytes` bytes.
    relation variable_size(origin: Origin, bytes: u64);
    /// The host passes the address of `origin`.
    #[ds(set)]
    relation by_address(origin: Origin);

    // by-address: what is observed is passed by address, if the host can do that.
    by_address(start) <-- passes_addresses(_), observed(start, _, _);
    illegal(site, Refusal::Observed(*rule)) <-- observed(_, site, rule), !passes_addresses(_);

    // requested-address: on request, so is all that would be a buffer.
    by_address(start) <--
        wants_data_by_address(_), variable_size(start, bytes), addressable(start), kind(start, kind),
        if *kind == Kind::Program || *bytes >= LARGE_CONSTANT;

    // one-block: the host relocates pointers within one block, which has all program-scope variables.
    by_address(start) <-- by_address(object), initially_holds(object, _, start), addressable(start);
    by_address(object) <-- by_address(start), initially_holds(object, _, start), addressable(object);
    by_address(variable) <-- has_addressed_data(_), kind(variable, kind), if *kind == Kind::Program;
    has_addressed_data(true) <-- by_address(start), variable_size(start, _);

    /// Some variable of the module is passed by address. It has one row or none.
    #[ds(set)]
    relation has_addressed_data(holds: bool);
}
