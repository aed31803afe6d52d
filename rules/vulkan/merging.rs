//! Which variables become parts of one, so that the rules of origins take linear time and memory.
//!
//! Those rules have a row for each pair of a pointer and a variable that it may point into. A table of ten thousand
//! strings makes millions. As one variable they are one origin, and what told them apart is the offset.

/// With no more pairs than this, every variable stays as it is. A pair takes about 300 bytes.
pub const FEW_PAIRS: usize = 1 << 19;
/// A class with no more origins than this is left alone, however many pointers it has.
pub const FEW_ORIGINS: usize = 64;

crate::rules::ascent_source! {
    /// Chooses the variables to merge.
    #[doc(hidden)]
    merging:

    /// Origin `.0` is in class `.1`. Origins that may meet in a pointer, or in memory, share a class.
    relation in_class(Origin, u32);
    /// Class `.0` has `.1` origins, and `.2` pointers and accesses that may reach them.
    relation class_size(u32, usize, usize);
    /// Origin `.0` is a variable in space `.1` that only the module knows by name. `.2` tells whether it holds pointers.
    relation own_variable(Origin, Space, bool);

    /// The origins of class `.0` make `.1` pairs at worst.
    relation pairs(u32, usize);
    /// The variables of class `.0` are merged.
    #[ds(crate::datalog::storage::set)]
    relation crowded(u32);
    /// Origin `.0` becomes a part of the variable that has the same columns `.1` to `.4`.
    relation merged_into(Origin, u32, Kind, Space, bool);

    // crowded-class: where the pairs are many, each class with many origins is merged.
    pairs(class, origins.saturating_mul(*users)) <-- class_size(class, origins, users);
    crowded(class) <--
        agg total = sum(count) in pairs(_, count), if total > FEW_PAIRS,
        class_size(class, origins, _), if *origins > FEW_ORIGINS;

    // like-variables: only variables of one kind merge. Tables stay apart from what they point at.
    merged_into(start, class, kind, space, holds_pointers) <--
        crowded(class), in_class(start, class), own_variable(start, space, holds_pointers), kind(start, kind),
        if matches!(kind, Kind::Local | Kind::Constant | Kind::Private | Kind::Program);
}
