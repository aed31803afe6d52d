//! Where each resource may come from.
//!
//! A resource is an origin and an offset. The offset is an ordinary integer, so only origins need
//! following: through merges, calls and memory, slot by slot.

use super::origin::{Comparison, Integer, Kind, Observation, Refusal, Storage};
use super::views::LARGE_CONSTANT;
use super::{addresses, kinds, refusals, store_order};
use crate::datalog::aggregators::any;
use crate::datalog::offsets::Slot;
use crate::datalog::program::program;
use crate::datalog::provenance::W;
use crate::datalog::storage::{set, trace};
use crate::ir::{Function, Space, Value};
use crate::rules::legalize::node::{Node, Origin};
use crate::rules::legalize::points_to;
use crate::rules::legalize::proof::Fact::{self, *};

program! {
    pub struct Origins as "origins";
    include kinds;
    include points_to;

    /// `node` only flows on towards `end`, and the edges lead past it.
    relation passed_by(node: Node, end: Node);
    /// Instruction `site` stores the resource `value` in `slot` of where `at` points.
    relation stores(site: Value, at: Node, slot: Slot, value: Node);
    /// Instruction `site` loads the resource `value` from `slot` of where `at` points.
    relation loads(site: Value, at: Node, slot: Slot, value: Node);
    /// The integer `value`, which becomes a pointer, is loaded from `slot` of where `at` points.
    relation loads_address(at: Node, slot: Slot, value: Node);
    /// Integers that may be an address are stored in `slot` of where `at` points. The input says that they are no part
    /// of a pointer if `is_number`.
    relation stores_integers(at: Node, slot: Slot, is_number: bool);
    /// Instruction `site` loads integers from `slot` of where `at` points.
    relation loads_integers(site: Value, at: Node, slot: Slot, is_number: bool);
    /// Copy `site` reads `slot` of where `at` points.
    relation copies_from(site: Value, at: Node, slot: Slot);
    /// Copy `site` writes `slot` of where `at` points.
    relation copies_to(site: Value, at: Node, slot: Slot);
    /// The initializer of `object` has a pointer into `origin` in `slot`.
    relation initially_holds(object: Origin, slot: Slot, origin: Origin);
    /// Pointer `node` is turned into an integer.
    #[ds(set)]
    relation becomes_integer(node: Node);

    /// `slot` of origin `object` may hold a pointer into `origin`.
    #[ds(set)]
    relation stored_in(object: Origin, slot: Slot, origin: Origin);
    /// The address of `origin` may be in any integer.
    #[ds(set)]
    relation exposed(origin: Origin);

    /// The resource `value` is stored in `slot` of origin `object`, by instruction `site`.
    relation written(object: Origin, slot: Slot, value: Node, site: Value);
    /// The resource or address `value` is loaded from `slot` of origin `object`.
    relation read(object: Origin, slot: Slot, value: Node);

    /// Memory or an integer may give `node` a pointer into `origin`, if their address spaces allow.
    #[ds(set)]
    relation offered(node: Node, origin: Origin);

    // stored-origin: a slot holds the origins of all that is stored there. Nothing is stored through null.
    stored_in(object, slot, start), because(Holds(*object, *start), Given, "stored-origin") <--
        initially_holds(object, slot, start);
    written(object, slot, value, site) <-- origin(at, object), stores(site, at, slot, value), if *object != Origin::NULL;
    stored_in(object, slot, start), because(Holds(*object, *start), PointsTo(*value, *start), "stored-origin") <--
        written(object, slot, value, _), origin(value, start);

    // loaded-origin: a load has the origins of every slot that it may overlap, and zeroed memory is null.
    read(object, slot, value) <-- origin(at, object), loads(_, at, slot, value), (!ordered(value) | clobbered(value));
    read(object, slot, value) <-- origin(at, object), loads_address(at, slot, value);
    offered(value, start), because(Offered(*value, *start), Holds(*object, *start), "loaded-origin") <--
        read(object, slot, value), stored_in(object, kept, start), if slot.overlaps(*kept);
    origin(value, start), because(PointsTo(*value, *start), Holds(*object, *start), "loaded-origin") <--
        read(object, slot, value), stored_in(object, kept, start), if slot.surely_overlaps(*kept);
    origin(value, Origin::NULL), because(PointsTo(*value, Origin::NULL), Given, "loaded-origin") <--
        loads(_, _, _, value), (!ordered(value) | clobbered(value));

    // host-bytes: what the host writes is no pointer of the module's.
    stored_in(object, Slot::WHOLE, Origin::HOST) <-- kind(object, kind), if kind.is_host_visible();
    stored_in(object, Slot::WHOLE, Origin::HOST) <-- stores_addresses(_), host_variable(object);

    /// The loaded pointer `node` is in address `space`.
    relation loaded_in(node: Node, space: Space);
    /// The input gives the address of `origin` in address `space`.
    relation starts_in(origin: Origin, space: Space);
    /// Some cast turns a pointer of space `from` into one of space `to`.
    #[ds(set)]
    relation converts(from: Space, to: Space);
    /// Some `inttoptr` makes a pointer of `space`.
    relation forges(space: Space);
    /// `space` may include any other, so a pointer needs no cast to enter or leave it through memory.
    #[ds(set)]
    relation flat(space: Space);

    // space-filter: where it is unsure which slot a load reads, it gets only origins that can be in its address space.
    // A load that is known to change a pointer's space counts as a cast.
    converts(space, space) <-- starts_in(_, space);
    converts(from, to) <-- forges(to), starts_in(_, from);
    converts(from, to) <-- converts(from, between), converts(between, to);
    converts(from, to) <-- origin(value, start), loaded_in(value, to), starts_in(start, from);
    origin(value, start), because(PointsTo(*value, *start), Offered(*value, *start), "space-filter") <--
        offered(value, start), loaded_in(value, to), starts_in(start, from),
        (converts(from, to) | flat(from) | flat(to));
    origin(value, start), because(PointsTo(*value, *start), Offered(*value, *start), "space-filter") <--
        offered(value, start), (!loaded_in(value, _) | !starts_in(start, _));

    /// Copy `site` reads `slot` of origin `object`.
    relation copy_reads(object: Origin, slot: Slot, site: Value);
    /// Copy `site` writes `slot` of origin `object`.
    relation copy_writes(object: Origin, slot: Slot, site: Value);
    /// Copy `site` carries a pointer into `origin`, in `slot` counted from its own first byte.
    #[ds(set)]
    relation carried(site: Value, slot: Slot, origin: Origin);

    // copied-origin: `memcpy` carries slots from object to object.
    copy_reads(object, slot, site) <-- origin(at, object), copies_from(site, at, slot);
    copy_writes(object, slot, site) <-- origin(at, object), copies_to(site, at, slot), if *object != Origin::NULL;
    carried(site, kept.relative_to(*slot), start),
    because(Carries(*site, *start), Holds(*object, *start), "copied-origin") <--
        copy_reads(object, slot, site), stored_in(object, kept, start), if slot.overlaps(*kept);
    stored_in(object, kept.placed_in(*slot), start),
    because(Holds(*object, *start), Carries(*site, *start), "copied-origin") <--
        carried(site, kept, start), copy_writes(object, slot, site);

    /// Integers are loaded from `slot` of origin `object`.
    #[ds(set)]
    relation read_as_integers(object: Origin, slot: Slot, is_number: bool);
    /// `node` may be any address that is exposed.
    #[ds(set)]
    relation untraced(node: Node);

    // punned-pointer: where integers and pointers share bytes, as in a union, a pointer may be any that is exposed.
    // A made-up address is none, so a function pointer that is only compared gets no access refused.
    stored_in(object, slot, Origin::ANY) <-- origin(at, object), stores_integers(at, slot, _), if *object != Origin::NULL;
    read_as_integers(object, slot, is_number) <-- origin(at, object), loads_integers(_, at, slot, is_number);
    exposed(start), because(Exposed(*start), Holds(*object, *start), "punned-pointer") <--
        read_as_integers(object, slot, _), stored_in(object, kept, start), if slot.overlaps(*kept);
    exposed(start), because(Exposed(*start), PointsTo(*node, *start), "punned-pointer") <--
        origin(node, start), becomes_integer(node);
    untraced(node) <-- (offered(node, start) | root(node, start)), if *start == Origin::ANY;
    offered(node, start), because(Offered(*node, *start), Exposed(*start), "punned-pointer") <--
        untraced(node), exposed(start), if *start != Origin::HOST, !made_up(start, _, _);

    /// `node` may point into `origin`, which is memory or a handle.
    relation real_origin(node: Node, origin: Origin);
    /// A pointer into `origin` may be stored or turned into an integer, so its tag must be small.
    #[ds(set)]
    relation encoded(origin: Origin);

    /// `origin` is an array of descriptors.
    #[ds(set)]
    relation is_array(origin: Origin);
    /// `node` carries a tag at run time, which tells its origin.
    #[ds(set)]
    relation tagged(node: Node);

    // tag: one possible origin leaves no trace. Several need a tag, which also carries an index or a number.
    tagged(node), because(Tagged(*node), PointsTo(*node, *one), "tag") <--
        origin(node, one), agg other = any(start) in origin(node, start), if other != *one;
    tagged(node), because(Tagged(*node), PointsTo(*node, *start), "tag") <--
        is_array(start), origin(node, start);
    tagged(node), because(Tagged(*node), PointsTo(*node, *start), "tag") <--
        origin(node, start), kind(start, kind), if *kind == Kind::Number;

    // passed-tag: a node whose origins are not followed hands on whatever tag it gets.
    tagged(node), because(Tagged(*node), Given, "passed-tag") <--
        passed_by(node, _);

    // real-origin: null and made-up addresses can be compared, and nothing else.
    real_origin(node, start) <-- origin(node, start), kind(start, kind), if kind.is_real();
    // encoded-origin: in memory and in integers, a pointer is its tag and its offset.
    encoded(start) <-- stored_in(_, _, start);
    encoded(start) <-- exposed(start);

    include store_order;
    include addresses;
    include refusals;
}
