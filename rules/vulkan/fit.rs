//! Whether an access fits the type that its origin would like to keep.
//!
//! It fits if it can be made of whole members of that type. An atomic operation must be just one member, of its own
//! type. An origin that is no buffer loses its type to one access that does not fit. In a buffer, only that access
//! goes through another variable.

use crate::datalog::program::source;

source! {
    fit:
    /// Instruction `site` accesses `origin`, whose candidate is `array`. It must be just one member if `is_exact`.
    relation tries(site: Value, origin: Origin, array: Type, offsets: OffsetSet, ty: Type, is_exact: bool);
    /// An access of a `ty` at `offsets`, or a piece of one, is held against `array`.
    #[ds(set)]
    relation tried(array: Type, offsets: OffsetSet, ty: Type, is_exact: bool);
    /// It meets the members of `array` as `cut` says, if at all.
    relation meets(array: Type, offsets: OffsetSet, ty: Type, is_exact: bool, cut: Option<Cut>);
    /// One of its members is a `part` `at`.
    relation has_piece(array: Type, offsets: OffsetSet, ty: Type, is_exact: bool, at: OffsetSet, part: Type);
    /// It does not fit.
    #[ds(set)]
    relation misses(array: Type, offsets: OffsetSet, ty: Type, is_exact: bool);
    /// It fits.
    #[ds(set)]
    relation fits(array: Type, offsets: OffsetSet, ty: Type, is_exact: bool);

    // tried-access: each access is held against its origin's candidate, and like accesses only once.
    tries(site, start, own, offsets, ty, is_exact), tried(own, offsets, ty, is_exact) <--
        touches(site, start, offsets, ty, how), candidate(start, own), kind(start, kind),
        let is_exact = how.is_atomic && matches!(kind, Kind::Workgroup | Kind::Storage);
    meets(own, offsets, ty, is_exact, layout.cut_typed(*own, *offsets, *ty, false)) <--
        tried(own, offsets, ty, is_exact), layout(layout);

    // tried-members: so is each member of an aggregate, and each lane of a vector that is no member itself.
    has_piece(own, offsets, ty, is_exact, at, part), tried(own, at, part, is_exact) <--
        meets(own, offsets, ty, is_exact, cut), layout(layout),
        if *cut == Some(Cut::Members) || layout.types.is_aggregate(*ty),
        for (part, offset) in layout.types.members(*ty), let at = offsets.plus(offset);

    // missed-member: an access misses if it cuts through a member, or is not the very member that it must be.
    //     load i16, where the candidate has an i32    =>    it misses
    misses(own, offsets, ty, is_exact) <-- meets(own, offsets, ty, is_exact, cut), if match cut {
        Some(Cut::Whole(member)) => *is_exact && member != ty,
        Some(Cut::Halves(_)) => *is_exact,
        Some(Cut::Members) => false,
        Some(Cut::Within(_)) | None => true,
    };

    // missed-piece: one that goes member by member misses with any of them.
    misses(own, offsets, ty, is_exact) <--
        misses(own, at, part, is_exact), has_piece(own, offsets, ty, is_exact, at, part),
        meets(own, offsets, ty, is_exact, cut), if *cut == Some(Cut::Members);

    // tried-again: in a buffer, the halves of a number that misses, or the word around it, may fit after all.
    tried(own, at, part, is_exact) <--
        misses(own, offsets, ty, is_exact), layout(layout), for (at, part) in layout.aliased_pieces(*offsets, *ty);

    // fitting-access: any other fits.
    fits(own, offsets, ty, is_exact) <-- tried(own, offsets, ty, is_exact), !misses(own, offsets, ty, is_exact);
}
