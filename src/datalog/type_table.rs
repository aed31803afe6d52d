//! The questions that rules may ask about types.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::ops::Deref;

use cranelift_entity::EntityRef;

use crate::ir::{Field, Offset, Path, Type, TypeKind, Types};

/// A module's types, as the one row of a relation.
#[derive(Clone, Copy)]
pub struct TypeTable<'a> {
    types: &'a Types<'a>,
    spellable: &'a [bool],
}

/// What starts at some offset in a container.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Part {
    /// The outermost type that starts there.
    pub ty: Type,
    /// The field that holds the pointer there, if there is one.
    pub pointer_field: Option<Field>,
}

#[doc(hidden)]
impl<'a> Deref for TypeTable<'a> {
    type Target = Types<'a>;

    fn deref(&self) -> &Types<'a> {
        self.types
    }
}

impl PartialEq for TypeTable<'_> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl std::fmt::Debug for TypeTable<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("types")
    }
}

impl Eq for TypeTable<'_> {}

impl Hash for TypeTable<'_> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl<'a> TypeTable<'a> {
    /// `spellable` tells, for each type, whether the target has it as a pointee.
    pub(crate) fn new(types: &'a Types<'a>, spellable: &'a [bool]) -> Self {
        Self { types, spellable }
    }

    /// The bytes from one `ty` in an array to the next.
    pub fn size(self, ty: Type) -> u64 {
        self.types.size(ty)
    }

    /// The fields of a struct, in order. No other type has any.
    pub fn fields(self, ty: Type) -> &'a [Field] {
        self.types.fields_of(ty)
    }

    pub(crate) fn can_spell(self, ty: Type) -> bool {
        self.spellable[ty.index()]
    }

    /// `i8` or an array of it, by which LLVM spells an offset of no particular type.
    pub(crate) fn is_bytes(self, ty: Type) -> bool {
        self.decay(ty) == Type::I8
    }

    /// Whether `ty` is a struct, with or without a name.
    pub fn is_struct(self, ty: Type) -> bool {
        matches!(self[ty], TypeKind::Struct(_))
    }

    pub(crate) fn is_function(self, ty: Type) -> bool {
        matches!(self[ty], TypeKind::Function { .. })
    }

    /// Whether `ty` is a number or a pointer of whole bytes, which a made struct may have as a field.
    pub(crate) fn is_scalar(self, ty: Type) -> bool {
        matches!(self[ty], TypeKind::Int(8 | 16 | 32 | 64) | TypeKind::Float(_) | TypeKind::Pointer { .. })
    }

    /// The scalars that an access of a `ty` touches, each with its offset.
    pub(crate) fn scalars(self, ty: Type) -> impl Iterator<Item = (i64, Type)> + use<> {
        let lane = self.scalar(ty);
        let count = if self.is_scalar(lane) { self.lanes(ty).unwrap_or(1).min(16) } else { 0 };
        let size = self.size(lane) as i64;
        (0..i64::from(count)).map(move |position| (position * size, lane))
    }

    pub(crate) fn is_container(self, ty: Type) -> bool {
        matches!(self[ty], TypeKind::Struct(_) | TypeKind::Array { .. } | TypeKind::Vector { .. })
    }

    /// Whether the input spelled this offset as a way into a struct.
    pub(crate) fn names_struct(self, offset: &Offset<'_>) -> bool {
        self.is_struct(self.decay(offset.source))
    }

    /// What the base of a typed offset points at: an array only if the offset strides over whole ones.
    pub(crate) fn strided(self, offset: &Offset<'_>) -> Type {
        let size = self.size(offset.source);
        let strides = size > 0 && offset.terms.iter().any(|term| term.scale.unsigned_abs() == size);
        if strides && !self.has_pointer(offset.source) { offset.source } else { self.decay(offset.source) }
    }

    /// Whether `inner` is `outer`, or its first member at some depth.
    pub fn starts_with(self, outer: Type, inner: Type) -> bool {
        self.nest(outer).any(|ty| ty == inner)
    }

    /// The outermost part of `container` that starts at `offset`.
    pub(crate) fn part_at(self, container: Type, offset: &Offset<'_>) -> Option<Part> {
        Some(self.part(&self.path(container, offset.bytes, offset.terms, |_| true)?))
    }

    /// Whether `offset` takes a pointer to `outer` to an `inner`, with no cast.
    pub(crate) fn leads_to(self, outer: Type, offset: &Offset<'_>, inner: Type) -> bool {
        self.nest(outer).any(|start| self.path(start, offset.bytes, offset.terms, |ty| ty == inner).is_some())
    }

    /// The part that a typed offset's own indices lead to.
    pub(crate) fn named_part(self, offset: &Offset<'_>) -> Option<Part> {
        let named = self.path(offset.source, offset.bytes, offset.terms, |ty| ty == offset.target);
        named.map(|path| self.part(&path)).or_else(|| self.part_at(offset.source, offset))
    }

    fn part(self, path: &Path) -> Part {
        let own_field = path.field().filter(|_| self.is_pointer(self.decay(path.end)));
        Part { ty: path.end, pointer_field: own_field.or_else(|| self.first_pointer_field(path.end)) }
    }

    /// Whether C would convert between pointers to the two without reinterpreting memory: one starts
    /// with the other, or with all of the other's fields.
    pub(crate) fn are_akin(self, a: Type, b: Type) -> bool {
        let fields = |ty| self.fields_of(ty).iter().map(|&field| self[field].ty);
        let share_header = fields(a).len().min(fields(b).len()) > 1 && fields(a).zip(fields(b)).all(|(a, b)| a == b);
        self.starts_with(a, b) || self.starts_with(b, a) || share_header
    }

    /// The field that holds the pointer with which `ty` starts.
    pub(crate) fn first_pointer_field(self, ty: Type) -> Option<Field> {
        self.pointer_field_at(ty, 0)
    }

    pub(crate) fn pointer_field_at(self, ty: Type, offset: u64) -> Option<Field> {
        self.has_pointer(ty).then(|| self.path(ty, offset as i64, &[], |inner| self.is_pointer(inner))?.field())?
    }

    /// An order that depends on what the types are, and never on where the input first names them.
    pub(crate) fn order(self, a: Type, b: Type) -> Ordering {
        if a == b {
            return Ordering::Equal;
        }
        let key = |ty| {
            let (rank, detail, name) = match self[ty] {
                TypeKind::Int(bits) => (0, bits, None),
                TypeKind::Float(float) => (1, float as u32, None),
                TypeKind::Pointer { space, .. } => (2, space.0, None),
                TypeKind::Vector { .. } => (3, 0, None),
                TypeKind::Array { .. } => (4, 0, None),
                TypeKind::Struct(body) => (5, body.packed.into(), body.name),
                TypeKind::Target { name, .. } => (6, 0, Some(name)),
                _ => (7, 0, None),
            };
            (self.size(ty), rank, detail, name, self.member_count(ty))
        };
        let member = |ty, position| self.member(ty, position).map(|member| member.1);
        key(a).cmp(&key(b)).then_with(|| {
            let positions = 0..self.fields_of(a).len().max(1) as u32;
            let mut members = positions.filter_map(|position| member(a, position).zip(member(b, position)));
            members.find(|(a, b)| a != b).map_or(a.cmp(&b), |(a, b)| self.order(a, b))
        })
    }
}
