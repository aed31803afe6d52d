//! Which variables become parts of one, so that the rules of origins take linear time and memory.
//!
//! Those rules have a row for each pair of a pointer and a variable that it may point into. A table of ten thousand
//! strings makes millions. As one variable they are one origin, and what told them apart is the offset.

use ascent::aggregators::sum;

use super::kinds;
use super::origin::{Kind, Storage};
use crate::datalog::program::program;
use crate::datalog::storage::set;
use crate::ir::Space;
use crate::rules::legalize::node::Origin;

/// With no more pairs than this, every variable stays as it is. A pair takes about 300 bytes.
pub const FEW_PAIRS: usize = 1 << 19;
/// A class with no more origins than this is left alone, however many pointers it has.
pub const FEW_ORIGINS: usize = 64;

program! {
    pub struct Merging as "merging";
    extern include kinds;


    /// `origin` is in `class`. Origins that may meet in a pointer, or in memory, share a class.
    relation in_class(origin: Origin, class: u32);
    /// `class` has `origins` origins, and `users` pointers and accesses that may reach them.
    relation class_size(class: u32, origins: usize, users: usize);
    /// `origin` is a variable in `space` that only the module knows by name. `holds_pointers` tells whether it holds
    /// pointers.
    relation own_variable(origin: Origin, space: Space, holds_pointers: bool);

    /// The origins of `class` make `count` pairs at worst.
    relation pair_count(class: u32, count: usize);
    /// The variables of `class` are merged.
    #[ds(set)]
    relation crowded(class: u32);
    /// `origin` becomes a part of the variable that has the same columns `class` to `holds_pointers`.
    relation merged_into(origin: Origin, class: u32, kind: Kind, space: Space, holds_pointers: bool);

    // crowded-class: where the pairs are many, each class with many origins is merged.
    pair_count(class, origins.saturating_mul(*users)) <-- class_size(class, origins, users);
    crowded(class) <--
        agg total = sum(count) in pair_count(_, count), if total > FEW_PAIRS,
        class_size(class, origins, _), if *origins > FEW_ORIGINS;

    // like-variables: only variables of one kind merge. Tables stay apart from what they point at.
    merged_into(start, class, kind, space, holds_pointers) <--
        crowded(class), in_class(start, class), own_variable(start, space, holds_pointers), kind(start, kind),
        if matches!(kind, Kind::Local | Kind::Constant | Kind::Private | Kind::Program);
}
