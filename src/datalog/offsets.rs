//! What is known of an offset at compile time: a lattice of congruences and strided ranges.

use std::vec;

use cranelift_entity::EntityRef;

use crate::ir::Value;
use crate::ir::flow::Lists;

/// The offsets that an access may have: `bytes`, plus any multiple of `stride`, plus a multiple of
/// `step` between 0 and `span`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct OffsetSet {
    pub bytes: i32,
    pub stride: u32,
    pub step: u32,
    pub span: u32,
    /// The offset's parts may pass 32 bits and cancel, so that only their sum in bytes is right.
    pub wraps: bool,
}

/// `size` bytes that start at `offset`, plus any multiple of `stride`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slot {
    offset: i64,
    stride: u32,
    size: u32,
}

/// `value`, shifted right by `shift` bits that are known to be zero, times `scale` bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scaled {
    pub value: Value,
    pub shift: u32,
    pub scale: i32,
    /// The shifted value is from 0 to this.
    pub most: Option<u32>,
}

/// What an address adds to the pointer that it is computed from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Shift<'a> {
    pub bytes: i32,
    pub terms: &'a [Scaled],
    /// Some part has lost its high bits.
    pub wraps: bool,
}

/// No load or store is wider than this, so no alignment beyond it matters.
const WIDEST: u32 = 32;
/// A bounded index with more values than this counts as unbounded, among slots.
const MOST_LISTED: u32 = 16;

fn gcd(mut a: u32, mut b: u32) -> u32 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

impl OffsetSet {
    pub const START: Self = Self { bytes: 0, stride: 0, step: 0, span: 0, wraps: false };
    pub const ANYWHERE: Self = Self { stride: 1, ..Self::START };

    pub fn multiples_of(stride: u32) -> Self {
        Self { stride, ..Self::START }
    }

    pub fn shifted(self, shift: Shift<'_>) -> Self {
        let start = if shift.wraps { self.wrapping() } else { self }.plus(shift.bytes as u64);
        shift.terms.iter().fold(start, |offsets, term| offsets.indexed(term.scale, term.most))
    }

    /// The offsets of both, and as few others as one stride allows.
    pub fn join(self, other: Self) -> Self {
        let stride = gcd(gcd(self.period(), other.period()), self.bytes.abs_diff(other.bytes));
        if self.wraps || other.wraps { self.modulo(stride).wrapping() } else { self.modulo(stride) }
    }

    /// What is left if multiples of 2^32 may be added: of a stride, only its power of two.
    pub fn wrapping(self) -> Self {
        let period = self.period();
        Self { wraps: true, ..self.modulo(period & period.wrapping_neg()) }
    }

    /// The same, but a few offsets stay few, also within each stride: two fields of any element are not the third.
    pub fn join_ranges(self, other: Self) -> Self {
        let stride = gcd(self.stride, other.stride);
        let [a, b] = [self, other].map(|offsets| offsets.modulo(stride));
        let bytes = a.bytes.min(b.bytes);
        let end = |offsets: Self| i64::from(offsets.bytes) + i64::from(offsets.span);
        let span = u32::try_from(end(a).max(end(b)) - i64::from(bytes)).unwrap_or(u32::MAX);
        let step = gcd(gcd(a.step, b.step), a.bytes.abs_diff(b.bytes));
        let range = Self { bytes, stride, step, span, wraps: self.wraps || other.wraps };
        if range.steps().is_some() && !range.wraps { range } else { self.join(other) }
    }

    /// With any multiple of `stride` added, which divides its own.
    fn modulo(self, stride: u32) -> Self {
        let bytes = i64::from(self.bytes).checked_rem_euclid(stride.into()).map_or(self.bytes, |rest| rest as i32);
        let (step, span) = if self.step.is_multiple_of(stride) { (0, 0) } else { (self.step, self.span) };
        Self { bytes, stride, step, span, ..self }
    }

    /// How many steps the span has, if they are few and stay within one stride.
    fn steps(self) -> Option<u32> {
        let is_within = self.stride == 0 || self.span < self.stride;
        self.span.checked_div(self.step).filter(|&steps| is_within && steps < MOST_LISTED)
    }

    pub fn plus(self, bytes: u64) -> Self {
        let overflows = self.bytes.checked_add(bytes as i32).is_none();
        let start = if overflows { self.wrapping() } else { self };
        Self { bytes: start.bytes.wrapping_add(bytes as i32), ..start }
    }

    /// With an index of this `scale` added, which is from 0 to `most` if that is known.
    pub fn indexed(self, scale: i32, most: Option<u32>) -> Self {
        let span = most.and_then(|most| u32::try_from(scale).ok()?.checked_mul(most)?.checked_add(self.span));
        let offsets = match span {
            Some(span) => Self { step: gcd(self.step, scale as u32), span, ..self },
            None => Self { stride: gcd(self.stride, scale.unsigned_abs()), ..self },
        };
        if self.wraps { offsets.wrapping() } else { offsets }
    }

    /// All the offsets differ by multiples of this. It is 0 if there is only one.
    pub fn period(self) -> u32 {
        gcd(self.stride, self.step)
    }

    /// The largest power of two that divides every offset.
    pub fn alignment(self) -> u64 {
        1 << (self.bytes as u32 | self.stride | self.step | WIDEST).trailing_zeros()
    }

    /// What is known once an access promises that `number`s there are aligned, to `promised` bytes in all.
    pub fn realigned(self, number: u64, promised: u64) -> Self {
        let promised = promised.min(WIDEST.into());
        let is_news = self.period() != 0 && self.alignment() < number.min(promised);
        if is_news { Self { stride: promised as u32, ..Self::default() } } else { self }
    }

    pub fn slot(self, size: u64) -> Slot {
        Slot::new(self.bytes.into(), self.period(), u32::try_from(size).unwrap_or(u32::MAX))
    }

    /// The same bytes as one slot for each step, if those are few.
    pub fn slots(self, size: u64) -> impl Iterator<Item = Slot> {
        let steps = self.steps();
        let exact = move |step| Self { step: 0, span: 0, ..self }.plus(u64::from(step * self.step));
        (0..=steps.unwrap_or(0)).map(move |step| if steps.is_some() { exact(step) } else { self }.slot(size))
    }

    /// One slot for each step if those are few, and else their [`Self::extent`].
    pub fn extents(self, size: u64) -> impl Iterator<Item = Slot> {
        let is_listed = self.steps().is_some();
        self.slots(size).map(move |slot| if is_listed { slot } else { self.extent(size) })
    }

    /// A slot that covers all the bytes of such an access, and is one range if the offset is bounded.
    pub fn extent(self, size: u64) -> Slot {
        if self.stride != 0 {
            return self.slot(size);
        }
        Self { bytes: self.bytes, ..Self::default() }.slot(size + u64::from(self.span))
    }
}

impl Slot {
    /// Every byte of an object.
    pub const WHOLE: Self = Self { offset: 0, stride: 1, size: 1 };

    /// Equal sets of bytes are equal rows, so that a loop of copies comes to an end.
    fn new(offset: i64, stride: u32, size: u32) -> Self {
        Self { offset: offset.checked_rem_euclid(stride.into()).unwrap_or(offset), stride, size }
    }

    /// Whether both are at known offsets, and overlap.
    pub fn surely_overlaps(self, other: Self) -> bool {
        self.stride == 0 && other.stride == 0 && self.overlaps(other)
    }

    pub fn overlaps(self, other: Self) -> bool {
        let distance = other.offset - self.offset;
        let before = i64::from(other.size);
        let after = i64::from(self.size);
        match i64::from(gcd(self.stride, other.stride)) {
            0 => -before < distance && distance < after,
            period => distance.rem_euclid(period) < after || (-distance).rem_euclid(period) < before,
        }
    }

    /// The same bytes, counted from the start of `range`.
    pub fn relative_to(self, range: Self) -> Self {
        // A copy of unknown length could shift a slot along its own object for ever.
        let stride = gcd(gcd(self.stride, range.stride), if range.size == u32::MAX { self.size } else { 0 });
        Self::new(self.offset - range.offset, stride, self.size)
    }

    /// The inverse of [`Self::relative_to`].
    pub fn placed_in(self, range: Self) -> Self {
        Self::new(self.offset + range.offset, gcd(self.stride, range.stride), self.size)
    }
}

/// One inequality over the offsets of nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Constraint<'a, Node> {
    /// The node has these offsets from the start.
    Has(Node, OffsetSet),
    /// The second node has the first's offsets, shifted.
    Flows(Node, Node, Shift<'a>),
    /// Offsets are joined by [`OffsetSet::join_ranges`].
    KeepsRanges,
}

/// An aggregator: the fewest offsets that meet all the constraints, for each node that has any.
///
/// ascent's own lattices write to a global timer without a lock, so a library cannot use them. A stride only ever
/// shrinks to a divisor, and a range soon becomes a stride, so each node changes a few times at most.
pub fn least_solution<'r, 'a: 'r, Node: EntityRef + 'r>(
    constraints: impl Iterator<Item = (&'r Constraint<'a, Node>,)>,
) -> vec::IntoIter<(Node, OffsetSet)> {
    let mut known: Vec<Option<OffsetSet>> = Vec::new();
    let mut flows = Vec::new();
    let mut join: fn(OffsetSet, OffsetSet) -> OffsetSet = OffsetSet::join;
    for (&constraint,) in constraints {
        match constraint {
            Constraint::Has(node, offsets) => {
                known.resize(known.len().max(node.index() + 1), None);
                known[node.index()] = Some(offsets);
            }
            Constraint::Flows(from, to, shift) => {
                known.resize(known.len().max(from.index().max(to.index()) + 1), None);
                flows.push((from.index(), (to.index(), shift)));
            }
            Constraint::KeepsRanges => join = OffsetSet::join_ranges,
        }
    }
    let leaving = Lists::group(known.len(), flows.iter().copied());
    let mut worklist = Vec::from_iter((0..known.len()).rev().filter(|&node| known[node].is_some()));
    while let Some(from) = worklist.pop() {
        for &(to, shift) in &leaving[from] {
            let new = known[from].unwrap_or_default().shifted(shift);
            let joined = Some(join(known[to].unwrap_or(new), new));
            if std::mem::replace(&mut known[to], joined) != joined {
                worklist.push(to);
            }
        }
    }
    let solved = known.into_iter().enumerate().filter_map(|(node, offsets)| Some((Node::new(node), offsets?)));
    Vec::from_iter(solved).into_iter()
}

#[cfg(test)]
mod tests {
    use super::OffsetSet;

    fn has(offsets: OffsetSet, offset: i32) -> bool {
        let is_multiple =
            |step: u32| (offset - offsets.bytes - step as i32).unsigned_abs().is_multiple_of(offsets.stride);
        (0..=offsets.span).step_by(offsets.step.max(1) as usize).any(is_multiple)
    }

    #[test]
    fn joins_and_slots_lose_no_offset() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut any = || {
            let start = OffsetSet { bytes: 4 * random.i32(-8..8), ..OffsetSet::START };
            let strided = start.indexed(4 * random.i32(0..7) * random.i32(0..2), None);
            strided.indexed(4 * random.i32(1..4), Some(random.u32(0..4)))
        };
        for _ in 0..500 {
            let a = any();
            let b = any();
            let joined = a.join(b);
            let ranged = a.join_ranges(b);
            for offset in (-64..64).filter(|&offset| has(a, offset) || has(b, offset)) {
                let byte = OffsetSet { bytes: offset, ..OffsetSet::START }.slot(1);
                assert!(has(joined, offset) && has(ranged, offset), "{a:?} {b:?} {offset}");
                assert!(ranged.slots(1).any(|slot| slot.overlaps(byte)), "{a:?} {b:?} {offset}");
            }
        }
    }
}
