//! Aggregators that pick one row of many, whatever the order in which the rows come.

use std::option;

use smallvec::SmallVec;

use super::type_table::TypeTable;
use crate::ir::Type;
use crate::rules::types::weight::{FIXED, Weight};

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

/// A pointer that is used at several unrelated types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mixture {
    /// The struct that they all start with, or else `i8`.
    pub common: Type,
    /// How many types there are, and the weight of the heaviest.
    pub kinds: Weight,
    pub heaviest: Weight,
}

/// The share of the weight that one family of types needs, in fifths, for the rest to be mere casts.
const FAMILY_FIFTHS: u64 = 4;

/// The mixture, unless the heaviest type and its kin have nearly all the weight.
pub fn mixture<'r, I>(types: TypeTable<'_>) -> impl Fn(I) -> option::IntoIter<Mixture>
where
    I: Iterator<Item = (&'r Type, &'r Weight)>,
{
    move |votes| {
        let totals = totals(votes);
        let all: u64 = totals.iter().map(|total| total.1).sum();
        let is_family = |&head: &Type| {
            let kin = totals.iter().filter(|total| types.are_akin(head, total.0));
            5 * kin.map(|total| total.1).sum::<u64>() >= FAMILY_FIFTHS * all
        };
        let found = best(types, &totals).filter(|head| !is_family(head)).map(|_| {
            let structs = totals.iter().map(|total| total.0).filter(|&ty| types.is_struct(ty));
            let common = structs.min_by(|&a, &b| types.order(a, b)).filter(is_family).unwrap_or(Type::I8);
            let heaviest = totals.iter().map(|total| total.1).max().unwrap_or_default().min(u64::from(FIXED / 2));
            Mixture { common, kinds: totals.len().min(1 << 10) as Weight, heaviest: heaviest as Weight }
        });
        found.into_iter()
    }
}

fn best(types: TypeTable<'_>, totals: &[(Type, u64)]) -> Option<Type> {
    totals.iter().max_by(|a, b| a.1.cmp(&b.1).then_with(|| types.order(a.0, b.0))).map(|total| total.0)
}

/// One of the rows, where they are all alike.
pub fn any<'r, T: Copy + 'r>(mut rows: impl Iterator<Item = (&'r T,)>) -> option::IntoIter<T> {
    rows.next().map(|row| *row.0).into_iter()
}
