//! The arithmetic of views: which types a storage class can lay out, and which members an access meets.
//!
//! The rules choose a view with these answers, and the rewrite cuts each access by the same.

use std::option;

use crate::datalog::offsets::OffsetSet;
use crate::datalog::type_table::TypeTable;
use crate::ir::has_explicit_layout;
use crate::ir::{Map, Space, Type, TypeKind, Types};

/// A copy is spelled out up to this many loads, and is a loop beyond.
pub const MOST_UNROLLED: u64 = 32;

/// The one type that an origin has. Types here are arrays of open length, whatever the origin's size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum View {
    Typed(Type),
    /// An array of this integer.
    Units(Type),
    /// A variable for each type that is accessed, beside the one for this array.
    Aliased(Option<Type>),
}

/// How many elements make a row of a variable that cannot be flat, and what such a row is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Row {
    Vector(u32),
    Array(u32),
}

/// The next step from an access towards what a view has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cut {
    /// It is a member of this type, which has the same bits.
    Whole(Type),
    /// Each of its own members is accessed alone.
    Members,
    /// Each half is accessed as this integer.
    Halves(Type),
    /// It is some bits of one unit of this integer.
    Within(Type),
}

/// Which widths a device has, in bytes as a mask.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Widths {
    pub computed: u64,
    pub in_buffers: u64,
    /// All memory outside a function is one array of words.
    pub is_words: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct MemoryLayout<'a> {
    pub types: TypeTable<'a>,
    pub widths: Widths,
}

/// The integer of `bytes` bytes.
pub fn integer(bytes: u64) -> Type {
    [Type::I8, Type::I16, Type::I32, Type::I64][bytes.ilog2().min(3) as usize]
}

impl<'a> MemoryLayout<'a> {
    pub fn new(types: &'a Types<'a>, widths: Widths) -> Self {
        Self { types: TypeTable::new(types, &[]), widths }
    }

    /// Whether the device can keep the number `scalar` in `space`.
    pub fn can_keep(self, scalar: Type, space: Space) -> bool {
        let size = self.types.store_size(scalar);
        let is_computed = self.types.float(scalar).is_some() || self.widths.computed & size != 0;
        match space {
            Space::STORAGE_BUFFER => is_computed && self.widths.in_buffers & size != 0,
            // Few devices have narrow members there, and a read-only word serves as well.
            Space::UNIFORM | Space::PUSH_CONSTANT => is_computed && size >= 4,
            _ => is_computed,
        }
    }

    /// Whether the elements of `array` can be in `space`, with the input's offsets and strides.
    pub fn can_lay_out(self, array: Type, space: Space) -> bool {
        let element = self.element(array);
        let alignment = self.alignment(element, space, &mut Map::default()).filter(|_| self.types.size(element) > 0);
        match space {
            _ if self.widths.is_words && space != Space::FUNCTION => false,
            Space::STORAGE_BUFFER => alignment.is_some_and(|it| self.types.size(element).is_multiple_of(it)),
            // These hold one element, or else an array under the stricter rules.
            Space::UNIFORM => alignment.is_some() && matches!(self.types[element], TypeKind::Struct(_)),
            _ => alignment.is_some(),
        }
    }

    /// What Vulkan's standard layout asks of a `ty` in `space`, or `None` if its own parts break the rules.
    /// `known` has the answers for the structs that have passed.
    fn alignment(self, ty: Type, space: Space, known: &mut Map<Type, u64>) -> Option<u64> {
        let types = self.types;
        let is_explicit = has_explicit_layout(space);
        let least = if space == Space::UNIFORM { 16 } else { 1 };
        match types[ty] {
            TypeKind::Int(8 | 16 | 32 | 64) | TypeKind::Float(_) if types.size(ty) == types.store_size(ty) => {
                self.can_keep(ty, space).then(|| types.size(ty)).filter(|&size| size <= 8)
            }
            TypeKind::Vector { element, lanes: lanes @ 2..=4 } => {
                Some(self.alignment(element, space, known)? * u64::from(lanes.next_power_of_two()))
            }
            TypeKind::Array { element, length: 1.. } => {
                let alignment = self.alignment(element, space, known)?.max(least);
                (!is_explicit || types.size(element).is_multiple_of(alignment)).then_some(alignment)
            }
            TypeKind::Struct(_) if known.contains_key(&ty) => Some(known[&ty]),
            TypeKind::Struct(body) if !body.fields.is_empty() => {
                let mut free = 0;
                let mut alignment = least;
                for field in body.fields.iter().map(|&field| &types[field]) {
                    let needed = self.alignment(field.ty, space, known)?;
                    (!is_explicit || field.offset >= free && field.offset.is_multiple_of(needed)).then_some(())?;
                    let end = field.offset.checked_add(types.store_size(field.ty))?;
                    free = if types.is_aggregate(field.ty) { end.checked_next_multiple_of(needed)? } else { end };
                    alignment = alignment.max(needed);
                }
                known.insert(ty, alignment);
                Some(alignment)
            }
            _ => None,
        }
    }

    pub fn element(self, array: Type) -> Type {
        if let TypeKind::Array { element, .. } = self.types[array] { element } else { array }
    }

    /// How many elements of its `view` a variable of type `content` has.
    pub fn length(self, view: View, content: Type) -> u64 {
        let element = match view {
            View::Typed(array) | View::Aliased(Some(array)) => self.element(array),
            View::Units(unit) => unit,
            View::Aliased(None) => Type::I32,
        };
        self.types.size(content).div_ceil(self.types.size(element))
    }

    /// Whether every offset of `offsets` is the start of an element of `array`.
    pub fn starts_element(self, array: Type, offsets: OffsetSet) -> bool {
        let size = self.types.size(self.element(array));
        [offsets.bytes.unsigned_abs(), offsets.period()].iter().all(|&bytes| u64::from(bytes).is_multiple_of(size))
    }

    /// The outermost member of `array` that starts at every offset of `offsets`, and is `wanted`.
    ///
    /// LLVM lets an index run from an array into the next field, so only one that is known to stay
    /// inside can enter a struct.
    pub fn member_at(self, array: Type, offsets: OffsetSet, wanted: impl Fn(Type) -> bool) -> Option<Type> {
        let types = self.types;
        let mut ty = array;
        let mut bytes = i64::from(offsets.bytes);
        let mut step = offsets.step;
        let mut span = u64::from(offsets.span);
        if !u64::from(offsets.stride).is_multiple_of(types.size(self.element(array))) {
            return None;
        }
        loop {
            let (element, is_vector) = match types[ty] {
                TypeKind::Array { element, .. } => (element, false),
                TypeKind::Vector { element, .. } => (element, true),
                _ => {
                    let field = &types[types.field_at(ty, u64::try_from(bytes).ok()?)?];
                    bytes -= field.offset as i64;
                    ty = field.ty;
                    (bytes as u64 + span < types.size(ty)).then_some(())?;
                    if bytes == 0 && step == 0 && wanted(ty) {
                        return Some(ty);
                    }
                    continue;
                }
            };
            let size = i64::try_from(types.size(element)).ok().filter(|&size| size > 0)?;
            if is_vector && (step != 0 || bytes as u64 >= types.store_size(ty)) {
                return None;
            }
            if i64::from(step) % size == 0 {
                step = 0;
                span = 0;
            }
            bytes = bytes.rem_euclid(size);
            ty = element;
            (bytes as u64 + span < size as u64).then_some(())?;
            if bytes == 0 && step == 0 && wanted(ty) {
                return Some(ty);
            }
        }
    }

    pub fn member_of_size(self, array: Type, offsets: OffsetSet, size: Option<u64>) -> Option<Type> {
        self.member_at(array, offsets, |ty| Some(self.types.size(ty)) == size)
    }

    /// Whether a `ty` has no padding, and few enough members to copy them one by one.
    pub fn is_dense(self, ty: Type) -> bool {
        self.leaves(ty).is_some_and(|leaves| leaves <= MOST_UNROLLED)
    }

    fn leaves(self, ty: Type) -> Option<u64> {
        let types = self.types;
        match types[ty] {
            TypeKind::Array { element, length } => self.leaves(element)?.checked_mul(length),
            TypeKind::Struct(body) if body.fields.len() as u64 <= MOST_UNROLLED => {
                let members = || body.fields.iter().map(|&field| types[field].ty);
                (members().map(|member| types.size(member)).sum::<u64>() == types.size(ty)).then_some(())?;
                members().map(|member| self.leaves(member)).sum::<Option<u64>>().filter(|&it| it <= MOST_UNROLLED)
            }
            TypeKind::Struct(_) => None,
            _ => (types.store_size(ty) == types.size(ty)).then_some(1),
        }
    }

    /// `is_explicit` tells that aggregates there are types of their own, and are never accessed whole.
    pub fn cut_typed(self, array: Type, offsets: OffsetSet, ty: Type, is_explicit: bool) -> Option<Cut> {
        let types = self.types;
        let like = |ty: Type, offsets| {
            let is_alike = |member: Type| !types.is_aggregate(member) && types.bits(member) == types.bits(ty);
            self.member_at(array, offsets, is_alike)
        };
        if types.is_aggregate(ty) {
            let whole = self.member_at(array, offsets, |member| member == ty).filter(|_| !is_explicit);
            return Some(whole.map_or(Cut::Members, Cut::Whole));
        }
        like(ty, offsets).map(Cut::Whole).or_else(|| {
            let half = types.store_size(ty) / 2;
            let has_halves = || like(integer(half), offsets).and(like(integer(half), offsets.plus(half))).is_some();
            if types.lanes(ty).is_some() {
                Some(Cut::Members)
            } else {
                (half > 0 && has_halves()).then(|| Cut::Halves(integer(half)))
            }
        })
    }

    pub fn cut_units(self, unit: Type, offsets: OffsetSet, ty: Type) -> Cut {
        let size = self.types.store_size(ty);
        let unit_size = self.types.size(unit);
        match self.types[ty] {
            TypeKind::Struct(_) | TypeKind::Array { .. } => Cut::Members,
            _ if size == unit_size && size <= offsets.alignment() => Cut::Whole(unit),
            TypeKind::Vector { .. } => Cut::Members,
            _ if size < unit_size && size <= offsets.alignment() => Cut::Within(unit),
            _ => Cut::Halves(integer(size / 2)),
        }
    }

    /// The cut in a buffer that has a variable for each type.
    pub fn cut_aliased(self, offsets: OffsetSet, ty: Type) -> Cut {
        let types = self.types;
        let size = || Some(types.size(ty)).filter(|size| size.is_power_of_two());
        let is_own_element = || size().is_some_and(|size| size == types.store_size(ty) && size <= offsets.alignment());
        if !self.widths.is_words
            && !types.is_aggregate(ty)
            && self.can_keep(types.scalar(ty), Space::STORAGE_BUFFER)
            && is_own_element()
        {
            return Cut::Whole(ty);
        }
        self.cut_units(Type::I32, offsets, ty)
    }

    /// The accesses that such a buffer makes of a number that it has no variable for.
    pub fn aliased_pieces(self, offsets: OffsetSet, ty: Type) -> Vec<(OffsetSet, Type)> {
        match self.cut_aliased(offsets, ty) {
            Cut::Halves(half) => vec![(offsets, half), (offsets.plus(self.types.store_size(half)), half)],
            Cut::Within(unit) => vec![(OffsetSet::multiples_of(self.types.size(unit) as u32), unit)],
            Cut::Whole(_) | Cut::Members => Vec::new(),
        }
    }

    /// The bytes of the smallest piece that a store of a `ty` at `offsets` is known to cover.
    pub fn granule(self, offsets: OffsetSet, ty: Type) -> u64 {
        let types = self.types;
        match types[ty] {
            TypeKind::Struct(body) => {
                let fields = body.fields.iter().map(|&field| &types[field]);
                fields.map(|field| self.granule(offsets.plus(field.offset), field.ty)).min().unwrap_or(4)
            }
            TypeKind::Array { element, .. } => self.granule(offsets.indexed(types.size(element) as i32, None), element),
            _ => types.store_size(types.scalar(ty)).clamp(1, offsets.alignment()),
        }
    }
}

/// The unit of workgroup memory: what atomics need, or else the narrowest store that the device has a type for.
pub fn shared_unit<'r, I>(layout: MemoryLayout<'_>) -> impl Fn(I) -> option::IntoIter<Type>
where
    I: Iterator<Item = (&'r u64, &'r bool)>,
{
    move |granules| {
        let mut atomic = None;
        let mut narrowest = 4;
        for (&bytes, &is_exact) in granules {
            atomic = atomic.max(is_exact.then_some(bytes));
            narrowest = narrowest.min(bytes);
        }
        let plain = if layout.widths.computed & narrowest != 0 { narrowest } else { 4 };
        Some(integer(atomic.unwrap_or(plain))).into_iter()
    }
}
