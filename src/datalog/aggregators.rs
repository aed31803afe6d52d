//! Aggregators that pick one row of many, whatever the order in which the rows come.

use std::option;

use smallvec::SmallVec;

use super::type_table::TypeTable;
use crate::ir::Type;

/// The cost of ignoring a vote or a flow.
pub type Weight = u32;

/// The total weight of each type.
fn totals<'r>(votes: impl Iterator<Item = (&'r Type, &'r Weight)>) -> SmallVec<[(Type, u64); 4]> {
    let mut totals = SmallVec::<[(Type, u64); 4]>::new();
    for (&ty, &weight) in votes {
        match totals.last_mut() {
            Some(last) if last.0 == ty => last.1 += u64::from(weight),
            _ => totals.push((ty, weight.into())),
        }
    }
    totals.sort_unstable();
    totals.dedup_by(|next, kept| {
        kept.1 += if next.0 == kept.0 { next.1 } else { 0 };
        next.0 == kept.0
    });
    totals
}

/// The type with the most weight.
pub fn heaviest<'r, I>(types: TypeTable<'_>) -> impl Fn(I) -> option::IntoIter<Type>
where
    I: Iterator<Item = (&'r Type, &'r Weight)>,
{
    move |votes| best(types, &totals(votes)).into_iter()
}

/// The type with the most weight, or the largest of the others that starts with it.
pub fn outermost<'r, I>(types: TypeTable<'_>) -> impl Fn(I) -> option::IntoIter<Type>
where
    I: Iterator<Item = (&'r Type, &'r Weight)>,
{
    move |votes| {
        let totals = totals(votes);
        let widen = |inner| {
            let outer = totals.iter().map(|total| total.0).filter(|&outer| types.starts_with(outer, inner));
            outer.max_by(|&a, &b| types.depth(a).cmp(&types.depth(b)).then_with(|| types.order(a, b)))
        };
        best(types, &totals).and_then(widen).into_iter()
    }
}

/// How a pointer's weight is shared among types. A type's family is itself and the types that are akin to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spread {
    /// How many types there are.
    pub kinds: Weight,
    /// The weight of the heaviest type, and its family's share in percent.
    pub heaviest: Weight,
    pub heaviest_share: u64,
    /// The smallest struct, and its family's share.
    pub smallest_struct: Option<(Type, u64)>,
}

pub fn spread<'r, I>(types: TypeTable<'_>) -> impl Fn(I) -> option::IntoIter<Spread>
where
    I: Iterator<Item = (&'r Type, &'r Weight)>,
{
    move |votes| {
        let totals = totals(votes);
        let all: u64 = totals.iter().map(|total| total.1).sum();
        let share = |head: Type| {
            let family = totals.iter().filter(|total| types.are_akin(head, total.0));
            (100 * family.map(|total| total.1).sum::<u64>()).checked_div(all).unwrap_or(100)
        };
        let structs = totals.iter().map(|total| total.0).filter(|&ty| types.is_struct(ty));
        let smallest_struct = structs.min_by(|&a, &b| types.order(a, b)).map(|ty| (ty, share(ty)));
        let heaviest = totals.iter().map(|total| total.1).max().unwrap_or_default();
        let spread = |head| Spread {
            kinds: totals.len() as Weight,
            heaviest: heaviest.try_into().unwrap_or(Weight::MAX),
            heaviest_share: share(head),
            smallest_struct,
        };
        best(types, &totals).map(spread).into_iter()
    }
}

fn best(types: TypeTable<'_>, totals: &[(Type, u64)]) -> Option<Type> {
    totals.iter().max_by(|a, b| a.1.cmp(&b.1).then_with(|| types.order(a.0, b.0))).map(|total| total.0)
}

/// One of the rows, where they are all alike.
pub fn any<'r, T: Copy + 'r>(mut rows: impl Iterator<Item = (&'r T,)>) -> option::IntoIter<T> {
    rows.next().map(|row| *row.0).into_iter()
}
