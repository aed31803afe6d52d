//! Where a translation is worth a second try with made structs.
//!
//! A device gains nothing from a struct but the casts that it saves. So a translation is solved without first, and
//! these rules run only if that leaves byte offsets with casts. Of the two answers, the one with fewer casts stays.

use crate::datalog::aggregators::any;
use crate::datalog::program::program;
use crate::datalog::storage::set;
use crate::datalog::var::Var;
use crate::ir::Type;

program! {
    pub struct Payoff as "payoff";

    /// The address `bytes` past `base` is cast, to a pointer to `ty`. `base` is no object, and points at no struct.
    relation cast_offset(base: Var, bytes: i64, ty: Type);
    /// Pointer `base` has an index, or is the result of one, in steps of its own pointee.
    #[ds(set)]
    relation is_indexed(base: Var);
    /// A struct would save casts at `base`.
    #[ds(set)]
    relation wants_struct(base: Var);

    // casts-at-offsets: one cast of a base serves all offsets of one type, so a struct pays from the second type on.
    //     %p is read as i32, as float at byte 4 and as double at byte 8    =>    a struct for %p
    wants_struct(base) <--
        cast_offset(base, _, ty), !is_indexed(base), agg other = any(ty) in cast_offset(base, _, ty), if other != *ty;
}
