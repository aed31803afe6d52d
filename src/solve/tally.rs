//! Aggregators that pick one row of many, whatever the order in which the rows come.

use std::option;

use smallvec::SmallVec;

use super::TypeTable;
use crate::ir::Type;
use crate::rules::weight::Weight;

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

fn best(types: TypeTable<'_>, totals: &[(Type, u64)]) -> Option<Type> {
    totals.iter().max_by(|a, b| a.1.cmp(&b.1).then_with(|| types.order(a.0, b.0))).map(|total| total.0)
}

/// One of the rows, where they are all alike.
pub fn any<'r, T: Copy + 'r>(mut rows: impl Iterator<Item = (&'r T,)>) -> option::IntoIter<T> {
    rows.next().map(|row| *row.0).into_iter()
}
