//! Whether an access fits the type that its origin would like to keep.
//!
//! It fits if it can be made of whole members of that type. An atomic operation must be just one member, of its own
//! type. An origin that is no buffer loses its type to one access that does not fit. In a buffer, only that access
//! goes through another variable.

use crate::datalog::program::source;

source! {
    fit:
    /// Instruction `site` accesses `origin`, whose candidate is `array`. It must be just one member if `is_exact`.
    relation tries(site: Value, origin: Origin, array: Type, offsets: Reach, ty: Type, is_exact: bool);
    /// An access of a `ty` at `offsets`, or a piece of one, is held against `array`.
    #[ds(set)]
    relation tried(array: Type, offsets: Reach, ty: Type, is_exact: bool);
    /// It meets the members of `array` as `cut` says, if at all.
    relation meets(array: Type, offsets: Reach, ty: Type, is_exact: bool, cut: Option<Cut>);
    /// One of its members is a `part` at `at`.
    relation has_piece(array: Type, offsets: Reach, ty: Type, is_exact: bool, at: Reach, part: Type);
    /// It does not fit.
    #[ds(set)]
    relation misses(array: Type, offsets: Reach, ty: Type, is_exact: bool);
    /// It fits.
    #[ds(set)]
    relation fits(array: Type, offsets: Reach, ty: Type, is_exact: bool);

    // tried-access: each access is held against its origin's candidate, and like accesses only once.
    tries(site, start, own, reach, ty, is_exact), tried(own, reach, ty, is_exact) <--
        touches(site, start, reach, ty, how), candidate(start, own), kind(start, kind),
        let is_exact = how.is_atomic && matches!(kind, Kind::Workgroup | Kind::Storage);
    meets(own, reach, ty, is_exact, geometry.cut_typed(*own, *reach, *ty, false)) <--
        tried(own, reach, ty, is_exact), geometry(geometry);

    // tried-members: so is each member of an aggregate, and each lane of a vector that is no member itself.
    has_piece(own, reach, ty, is_exact, at, part), tried(own, at, part, is_exact) <--
        meets(own, reach, ty, is_exact, cut), geometry(geometry),
        if *cut == Some(Cut::Members) || geometry.types.is_aggregate(*ty),
        for (part, offset) in geometry.types.members(*ty), let at = reach.plus(offset);

    // missed-member: an access misses if it cuts through a member, or is not the very member that it must be.
    //     load i16, where the candidate has an i32    =>    it misses
    misses(own, reach, ty, is_exact) <-- meets(own, reach, ty, is_exact, cut), if match cut {
        Some(Cut::Whole(member)) => *is_exact && member != ty,
        Some(Cut::Halves(_)) => *is_exact,
        Some(Cut::Members) => false,
        Some(Cut::Within(_)) | None => true,
    };

    // missed-piece: one that goes member by member misses with any of them.
    misses(own, reach, ty, is_exact) <--
        misses(own, at, part, is_exact), has_piece(own, reach, ty, is_exact, at, part),
        meets(own, reach, ty, is_exact, cut), if *cut == Some(Cut::Members);

    // tried-again: in a buffer, the halves of a number that misses, or the word around it, may fit after all.
    tried(own, at, part, is_exact) <--
        misses(own, reach, ty, is_exact), geometry(geometry), for (at, part) in geometry.aliased_pieces(*reach, *ty);

    // fitting-access: any other fits.
    fits(own, reach, ty, is_exact) <-- tried(own, reach, ty, is_exact), !misses(own, reach, ty, is_exact);
}
