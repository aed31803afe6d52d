//! Finds the member of a type that a byte offset lands on.

use smallvec::SmallVec;

use super::{Field, Term, Type, TypeKind, Types};

/// A way from a pointer to a type down to one of its parts.
#[derive(Clone, Debug)]
pub struct Path {
    pub moves: SmallVec<[Move; 4]>,
    /// The type that it arrives at.
    pub end: Type,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// By whole pointees. It can only come first.
    Neighbour(Stride),
    Field(Field),
    Element(Stride),
}

/// An index in units of `size` bytes: `constant`, plus the terms whose positions are set in `terms`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stride {
    pub size: i64,
    pub constant: i64,
    pub terms: u64,
}

impl Stride {
    /// The terms that it covers, rescaled from bytes to elements.
    pub fn terms(self, all: &[Term]) -> impl Iterator<Item = Term> {
        let covered = all.iter().enumerate().filter(move |(position, _)| self.terms >> position & 1 == 1);
        covered.map(move |(_, term)| Term { scale: term.scale / self.size, ..*term })
    }

    pub fn is_zero(self) -> bool {
        self.constant == 0 && self.terms == 0
    }
}

impl Path {
    /// The innermost field on the way.
    pub fn field(&self) -> Option<Field> {
        self.moves.iter().rev().find_map(|step| if let Move::Field(field) = *step { Some(field) } else { None })
    }
}

/// What is left of an offset on the way down.
struct Remainder<'t> {
    bytes: i64,
    terms: &'t [Term],
    unplaced: u64,
}

impl Remainder<'_> {
    /// Takes all that is a whole number of `size` bytes.
    fn take(&mut self, size: u64) -> Option<Stride> {
        let size = i64::try_from(size).ok().filter(|&size| size > 0)?;
        let whole = self.terms.iter().enumerate().filter(|(_, term)| term.scale % size == 0);
        let terms = whole.fold(0, |mask, (position, _)| mask | 1 << position) & self.unplaced;
        let constant = self.bytes.div_euclid(size);
        self.unplaced &= !terms;
        self.bytes = self.bytes.rem_euclid(size);
        Some(Stride { size, constant, terms })
    }

    fn is_spent(&self) -> bool {
        self.bytes == 0 && self.unplaced == 0
    }
}

impl Types<'_> {
    /// The shortest path from a pointer to `from`, by `bytes` and `terms`, to a type that is `wanted`.
    pub fn path(&self, from: Type, bytes: i64, terms: &[Term], wanted: impl Fn(Type) -> bool) -> Option<Path> {
        let unplaced = 1u64.checked_shl(u32::try_from(terms.len()).ok()?)? - 1;
        let mut rest = Remainder { bytes, terms, unplaced };
        let mut path = Path { moves: SmallVec::new(), end: from };
        let size = self.size(from);
        let strides = terms.iter().any(|term| term.scale.unsigned_abs().is_multiple_of(size));
        // Beside an index into the pointee, a constant belongs to that index: `a[i - 1]` stays in `a`.
        if size > 0 && (strides || terms.is_empty()) {
            let stride = rest.take(size)?;
            path.moves.extend((!stride.is_zero()).then_some(Move::Neighbour(stride)));
        }
        while !(rest.is_spent() && wanted(path.end)) {
            let (step, inner) = match self[path.end] {
                TypeKind::Array { element, .. } => (Move::Element(rest.take(self.size(element))?), element),
                TypeKind::Vector { element, lanes } if self.bits(element) == 8 * self.size(element) => {
                    let lane = rest.take(self.size(element))?;
                    let is_inside = lane.terms == 0 && (0..lanes.into()).contains(&lane.constant);
                    (is_inside.then_some(Move::Element(lane))?, element)
                }
                _ => {
                    let field = self.field_at(path.end, u64::try_from(rest.bytes).ok()?)?;
                    rest.bytes -= self[field].offset as i64;
                    (Move::Field(field), self[field].ty)
                }
            };
            path.moves.push(step);
            path.end = inner;
        }
        Some(path)
    }

    /// The field of `ty` that covers the byte at `offset`. A last field of no size covers all that follows.
    pub fn field_at(&self, ty: Type, offset: u64) -> Option<Field> {
        let fields = self.fields_of(ty);
        let position = fields.partition_point(|&field| self[field].offset <= offset).checked_sub(1)?;
        let field = &self[fields[position]];
        let size = self.size(field.ty);
        (offset - field.offset < size || size == 0 && position + 1 == fields.len()).then_some(fields[position])
    }

    /// The type and the byte offset of each field, element or lane.
    pub fn members(&self, ty: Type) -> impl Iterator<Item = (Type, u64)> {
        (0..=u32::MAX).map_while(move |position| self.member(ty, position)).map(|(_, member, offset)| (member, offset))
    }

    /// `ty`, its first member, the first member of that, and so on: all that start at its address.
    pub fn nest(&self, ty: Type) -> impl Iterator<Item = Type> {
        std::iter::successors(Some(ty), |&outer| match self[outer] {
            TypeKind::Array { element, .. } | TypeKind::Vector { element, .. } => Some(element),
            _ => self.field_at(outer, 0).map(|field| self[field].ty),
        })
    }

    /// The innermost element of an array. Any other type is its own.
    pub fn decay(&self, mut ty: Type) -> Type {
        while let TypeKind::Array { element, .. } = self[ty] {
            ty = element;
        }
        ty
    }
}
