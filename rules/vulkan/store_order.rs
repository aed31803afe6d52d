//! Which stores a load of a pointer can see.
//!
//! A slot holds the origins of all that is ever stored there. Where every path to a load has a store to that very
//! address, only the last of each path counts, so a `void *` can be reused, and a struct be set after it is copied.

use crate::datalog::program::source;

source! {
    store_order:

    /// On some path, the last store to the address that `load` reads is one of `value`.
    relation last_store(load: Node, value: Node);
    /// Every path to `load` has such a store, and no call after it.
    #[ds(set)]
    relation ordered(load: Node);
    /// Between one of those stores and `load`, `slot` of where `at` points is written.
    relation written_between(load: Node, at: Node, slot: Slot);
    /// `load` may see another store after all.
    #[ds(set)]
    relation clobbered(load: Node);

    // last-store: a load has the origins of the stores just ahead of it.
    origin(load, start), because(PointsTo(*load, *start), PointsTo(*value, *start), "last-store") <--
        origin(value, start), last_store(load, value);

    // clobbered-load: another write may come between, in this thread or in one that shares the memory.
    clobbered(load) <--
        written_between(load, other, bytes), origin(other, object), if *object != Origin::NULL,
        loads(_, at, slot, load), if slot.overlaps(*bytes), origin(at, object);
    clobbered(load) <--
        ordered(load), loads(_, at, _, load), origin(at, object), kind(object, kind),
        if kind.is_real() && !matches!(kind, Kind::Local | Kind::Private);
}
