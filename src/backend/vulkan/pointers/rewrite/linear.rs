//! Offsets into an origin, as sums that are computed only once their unit is known.

use smallvec::SmallVec;

use crate::ir::{Builder, Term, Value};

/// An offset in bytes, whose indices are all `i32`.
#[derive(Clone, Debug, Default)]
pub struct Linear {
    pub bytes: i64,
    pub terms: SmallVec<[Term; 4]>,
}

/// The sum of `constant` and the scaled `terms`.
pub fn sum(b: &mut Builder<'_, '_>, constant: i64, terms: impl Iterator<Item = Term>) -> Value {
    let mut total = None;
    for Term { index, scale } in terms {
        let scaled = b.mul(index, scale);
        total = Some(total.map_or(scaled, |total: Value| b.add(total, scaled)));
    }
    let constant = b.word(constant as u32);
    total.map_or(constant, |total| b.add(total, constant))
}

impl Linear {
    /// The offset in units of `size` bytes, which must divide every part of it.
    pub fn in_units(&self, b: &mut Builder<'_, '_>, size: i64) -> Value {
        sum(b, self.bytes.div_euclid(size), self.terms.iter().map(|term| Term { scale: term.scale / size, ..*term }))
    }
}
