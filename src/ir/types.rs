//! Types and fields, interned, each with its size and alignment.

use std::ops::Index;

use bumpalo::Bump;
use cranelift_entity::{EntityRef, PrimaryMap};

use super::{Decoration, Field, Layout, Map, Member, Name, Type};

/// An address space, numbered as LLVM's SPIR and SPIR-V targets number them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Space(pub u32);

impl Space {
    /// OpenCL's `private`.
    pub const FUNCTION: Self = Self(0);
    pub const GLOBAL: Self = Self(1);
    /// OpenCL's `constant`, and on Vulkan the home of images and samplers.
    pub const CONSTANT: Self = Self(2);
    /// OpenCL's `local` and HLSL's `groupshared`.
    pub const WORKGROUP: Self = Self(3);
    pub const GENERIC: Self = Self(4);
    pub const INPUT: Self = Self(7);
    pub const OUTPUT: Self = Self(8);
    /// Module-scope variables of which each thread has its own, as HLSL's `static`.
    pub const PRIVATE: Self = Self(10);
    pub const STORAGE_BUFFER: Self = Self(11);
    pub const UNIFORM: Self = Self(12);
    pub const PUSH_CONSTANT: Self = Self(13);
    /// Texels, as the target of an atomic operation.
    pub const IMAGE: Self = Self(14);
    /// Vulkan's memory that is reached by address.
    pub const DEVICE: Self = Self(15);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[expect(clippy::enum_variant_names, reason = "`bfloat` is the format's name")]
pub enum Float {
    Half,
    BFloat,
    Single,
    Double,
    X86Fp80,
    Fp128,
    PpcFp128,
}

impl Float {
    pub fn bits(self) -> u32 {
        match self {
            Self::Half | Self::BFloat => 16,
            Self::Single => 32,
            Self::Double => 64,
            Self::X86Fp80 => 80,
            Self::Fp128 | Self::PpcFp128 => 128,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TypeKind<'a> {
    Void,
    Int(u32),
    /// An integer that SPIR-V marks as signed. Only Vulkan's texels need one, and are cast at once.
    SignedInt(u32),
    Float(Float),
    /// The pointee is `None` until the rewrite.
    Pointer {
        space: Space,
        pointee: Option<Type>,
    },
    Vector {
        element: Type,
        lanes: u32,
    },
    ScalableVector {
        element: Type,
        lanes: u32,
    },
    /// In a Vulkan buffer, length 0 is a run-time array.
    Array {
        element: Type,
        length: u64,
    },
    /// An array whose length is the specialization constant with this id.
    SpecializedArray {
        element: Type,
        id: u32,
    },
    Struct(Struct<'a>),
    Function {
        result: Type,
        params: &'a [Type],
        variadic: bool,
    },
    /// `target("name", types, ints)`. [`Types::handle`] says what SPIR-V makes of it.
    Target {
        name: Name<'a>,
        types: &'a [Type],
        ints: &'a [u32],
    },
    /// A type that only has a keyword: `label`, `metadata`, `token`, `x86_amx` or `x86_mmx`.
    Keyword(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Struct<'a> {
    /// `None` for a literal struct. An identified struct without a name has an empty one.
    pub name: Option<Name<'a>>,
    pub fields: &'a [Field],
    pub packed: bool,
    /// Declared without a body.
    pub opaque: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct FieldData<'a> {
    pub owner: Type,
    pub ty: Type,
    /// Bytes from the start of the owner.
    pub offset: u64,
    pub name: Name<'a>,
    pub decorations: &'a [Decoration<'a>],
    /// The field that this one was made from, when its struct was split or laid out again.
    pub source: Option<Field>,
}

#[derive(Clone, Copy, Debug)]
struct TypeData<'a> {
    kind: TypeKind<'a>,
    size: u64,
    align: u32,
    depth: u16,
    has_pointer: bool,
    has_handle: bool,
}

/// Every type of a module. A type's parts have smaller ids than itself, pointees aside.
#[derive(Clone)]
pub struct Types<'a> {
    pub layout: Layout,
    pub fields: PrimaryMap<Field, FieldData<'a>>,
    pub arena: &'a Bump,
    types: PrimaryMap<Type, TypeData<'a>>,
    interned: Map<TypeKind<'a>, Type>,
    literal_structs: Map<(&'a [Type], bool), Type>,
}

macro_rules! common_types {
    ($($name:ident = $id:literal, $kind:expr;)*) => {
        impl Type {
            $(#[doc = concat!("`", stringify!($kind), "`, in every module.")]
            pub const $name: Self = Self::known($id);)*
        }
        const COMMON: &[TypeKind<'static>] = { use TypeKind::*; use self::Float::*; &[$($kind),*] };
    };
}

common_types! {
    VOID = 0, Void;
    BOOL = 1, Int(1);
    I8 = 2, Int(8);
    I16 = 3, Int(16);
    I32 = 4, Int(32);
    I64 = 5, Int(64);
    F16 = 6, Float(Half);
    F32 = 7, Float(Single);
    F64 = 8, Float(Double);
}

impl<'a> Index<Type> for Types<'a> {
    type Output = TypeKind<'a>;

    #[inline]
    fn index(&self, ty: Type) -> &TypeKind<'a> {
        &self.types[ty].kind
    }
}

impl<'a> Index<Field> for Types<'a> {
    type Output = FieldData<'a>;

    #[inline]
    fn index(&self, field: Field) -> &FieldData<'a> {
        &self.fields[field]
    }
}

/// Making types.
impl<'a> Types<'a> {
    pub fn new(arena: &'a Bump, layout: Layout) -> Self {
        let types = PrimaryMap::with_capacity(64);
        let interned = super::map_with_capacity(56);
        let fields = Default::default();
        let literal_structs = Default::default();
        let mut table = Self { layout, fields, arena, types, interned, literal_structs };
        for &kind in COMMON {
            table.intern(kind);
        }
        table
    }

    /// Any type but a struct. Sizes saturate, so a reader checks them against its limits.
    pub fn intern(&mut self, kind: TypeKind<'a>) -> Type {
        let next = self.types.next_key();
        let ty = *self.interned.entry(kind).or_insert(next);
        if ty == next {
            self.types.push(self.measure(kind));
        }
        ty
    }

    pub fn int(&mut self, bits: u32) -> Type {
        self.intern(TypeKind::Int(bits))
    }

    pub fn pointer(&mut self, space: Space) -> Type {
        self.intern(TypeKind::Pointer { space, pointee: None })
    }

    pub fn pointer_to(&mut self, space: Space, pointee: Type) -> Type {
        self.intern(TypeKind::Pointer { space, pointee: Some(pointee) })
    }

    pub fn vector(&mut self, element: Type, lanes: u32) -> Type {
        self.intern(TypeKind::Vector { element, lanes })
    }

    pub fn array(&mut self, element: Type, length: u64) -> Type {
        self.intern(TypeKind::Array { element, length })
    }

    pub fn function(&mut self, result: Type, params: &[Type], variadic: bool) -> Type {
        let params = self.arena.alloc_slice_copy(params);
        self.intern(TypeKind::Function { result, params, variadic })
    }

    /// `scalar`, or a vector of it with as many lanes as `shape` has.
    pub fn like(&mut self, shape: Type, scalar: Type) -> Type {
        self.lanes(shape).map_or(scalar, |lanes| self.vector(scalar, lanes))
    }

    /// The integer in which addresses of `space` are computed: OpenCL's `size_t`.
    pub fn index_type(&mut self, space: Space) -> Type {
        self.int(self.layout.pointer(space).index_bits)
    }

    /// A struct that is the same type wherever it is spelled alike.
    pub fn literal_struct(&mut self, members: &[Type], packed: bool) -> Type {
        let members: &[Type] = self.arena.alloc_slice_copy(members);
        if let Some(&ty) = self.literal_structs.get(&(members, packed)) {
            return ty;
        }
        let ty = self.new_struct(None, members, packed);
        self.literal_structs.insert((members, packed), ty);
        ty
    }

    /// A struct distinct from all others, laid out by the data layout.
    pub fn new_struct(&mut self, name: Option<Name<'a>>, members: &[Type], packed: bool) -> Type {
        let mut end = 0;
        let mut align = if packed { 1 } else { self.layout.aggregate_align };
        let mut placed = smallvec::SmallVec::<[(Type, u64); 16]>::new();
        for &member in members {
            let member_align = if packed { 1 } else { self.align(member) };
            let offset = round_up(end, member_align);
            placed.push((member, offset));
            end = offset.saturating_add(self.size(member));
            align = align.max(member_align);
        }
        self.struct_at_offsets(name, &placed, packed, round_up(end, align), align)
    }

    /// A struct distinct from all others, whose members' rising offsets the caller has chosen.
    pub fn struct_at_offsets(
        &mut self,
        name: Option<Name<'a>>,
        members: &[(Type, u64)],
        packed: bool,
        size: u64,
        align: u32,
    ) -> Type {
        let owner = self.types.next_key();
        let fields = self.arena.alloc_slice_fill_iter(members.iter().map(|&(ty, offset)| {
            self.fields.push(FieldData { owner, ty, offset, name: Name::default(), decorations: &[], source: None })
        }));
        let kind = TypeKind::Struct(Struct { name, fields, packed, opaque: false });
        self.types.push(self.composite(kind, size, align, members.iter().map(|member| member.0)))
    }

    pub fn rename_struct(&mut self, ty: Type, name: Name<'a>) {
        if let TypeKind::Struct(body) = &mut self.types[ty].kind {
            body.name = Some(name);
        }
    }

    pub fn opaque_struct(&mut self, name: Name<'a>) -> Type {
        let kind = TypeKind::Struct(Struct { name: Some(name), fields: &[], packed: false, opaque: true });
        self.types.push(self.composite(kind, 0, 1, []))
    }

    fn measure(&self, kind: TypeKind<'a>) -> TypeData<'a> {
        let scalar = |bits: u64, align| self.composite(kind, round_up(bits.div_ceil(8), align), align, []);
        match kind {
            TypeKind::Int(bits) | TypeKind::SignedInt(bits) => scalar(bits.into(), self.layout.int_align(bits)),
            TypeKind::Float(float) => scalar(float.bits().into(), self.layout.float_align(float.bits())),
            TypeKind::Pointer { space, .. } => {
                let pointer = self.layout.pointer(space);
                TypeData { has_pointer: true, ..scalar(pointer.bits.into(), pointer.align) }
            }
            TypeKind::Vector { element, lanes } | TypeKind::ScalableVector { element, lanes } => {
                let bits = self.bits(element).saturating_mul(lanes.into());
                let align = self.layout.vector_align(bits);
                self.composite(kind, round_up(bits.div_ceil(8), align), align, [element])
            }
            TypeKind::Array { element, length } => {
                self.composite(kind, self.size(element).saturating_mul(length), self.align(element), [element])
            }
            TypeKind::SpecializedArray { element, .. } => self.composite(kind, 0, self.align(element), [element]),
            TypeKind::Target { name, ints: &[bytes], .. } if name == "spirv.Padding" => scalar(8 * u64::from(bytes), 1),
            TypeKind::Target { types, .. } => {
                let pointer = self.layout.pointer(Space::FUNCTION);
                let data = self.composite(kind, (pointer.bits / 8).into(), pointer.align, types.iter().copied());
                TypeData { has_pointer: false, has_handle: true, ..data }
            }
            TypeKind::Function { result, params, .. } => {
                self.composite(kind, 0, 1, params.iter().copied().chain([result]))
            }
            TypeKind::Void | TypeKind::Keyword(_) | TypeKind::Struct(_) => scalar(0, 1),
        }
    }

    fn composite(
        &self,
        kind: TypeKind<'a>,
        size: u64,
        align: u32,
        parts: impl IntoIterator<Item = Type>,
    ) -> TypeData<'a> {
        let mut data = TypeData { kind, size, align, depth: 0, has_pointer: false, has_handle: false };
        for part in parts.into_iter().map(|part| &self.types[part]) {
            data.depth = data.depth.max(part.depth.saturating_add(1));
            data.has_pointer |= part.has_pointer;
            data.has_handle |= part.has_handle;
        }
        data
    }
}

/// Asking about types.
impl<'a> Types<'a> {
    /// Every type so far, parts before wholes.
    pub fn all(&self) -> impl ExactSizeIterator<Item = Type> + use<> {
        (0..self.types.len()).map(Type::new)
    }

    /// Bytes from one array element to the next, padding included.
    #[inline]
    pub fn size(&self, ty: Type) -> u64 {
        self.types[ty].size
    }

    /// Bytes that a load reads and a store writes.
    pub fn store_size(&self, ty: Type) -> u64 {
        self.bits(ty).div_ceil(8)
    }

    /// The width that `bitcast` must preserve.
    pub fn bits(&self, ty: Type) -> u64 {
        match self[ty] {
            TypeKind::Int(bits) | TypeKind::SignedInt(bits) => bits.into(),
            TypeKind::Float(float) => float.bits().into(),
            TypeKind::Pointer { space, .. } => self.layout.pointer(space).bits.into(),
            TypeKind::Vector { element, lanes } => self.bits(element).saturating_mul(lanes.into()),
            _ => self.size(ty).saturating_mul(8),
        }
    }

    #[inline]
    pub fn align(&self, ty: Type) -> u32 {
        self.types[ty].align
    }

    /// How deeply the type nests. Readers limit this, so that passes may recurse over types.
    pub fn depth(&self, ty: Type) -> u32 {
        self.types[ty].depth.into()
    }

    /// Whether the type is a pointer or has one among its parts.
    #[inline]
    pub fn has_pointer(&self, ty: Type) -> bool {
        self.types[ty].has_pointer
    }

    /// Whether the type is a target type, such as an image, or has one among its parts.
    #[inline]
    pub fn has_handle(&self, ty: Type) -> bool {
        self.types[ty].has_handle
    }

    /// A vector's element; any other type is its own scalar.
    #[inline]
    pub fn scalar(&self, ty: Type) -> Type {
        match self[ty] {
            TypeKind::Vector { element, .. } | TypeKind::ScalableVector { element, .. } => element,
            _ => ty,
        }
    }

    #[inline]
    pub fn lanes(&self, ty: Type) -> Option<u32> {
        match self[ty] {
            TypeKind::Vector { lanes, .. } => Some(lanes),
            _ => None,
        }
    }

    /// The width of an integer, or of each lane of an integer vector.
    #[inline]
    pub fn int_bits(&self, ty: Type) -> Option<u32> {
        match self[self.scalar(ty)] {
            TypeKind::Int(bits) | TypeKind::SignedInt(bits) => Some(bits),
            _ => None,
        }
    }

    /// The format of a float, or of each lane of a float vector.
    #[inline]
    pub fn float(&self, ty: Type) -> Option<Float> {
        match self[self.scalar(ty)] {
            TypeKind::Float(float) => Some(float),
            _ => None,
        }
    }

    /// The address space of a pointer, or of each lane of a pointer vector.
    #[inline]
    pub fn space(&self, ty: Type) -> Option<Space> {
        match self[self.scalar(ty)] {
            TypeKind::Pointer { space, .. } => Some(space),
            _ => None,
        }
    }

    #[inline]
    pub fn pointee(&self, ty: Type) -> Option<Type> {
        match self[ty] {
            TypeKind::Pointer { pointee, .. } => pointee,
            _ => None,
        }
    }

    #[inline]
    pub fn is_pointer(&self, ty: Type) -> bool {
        matches!(self[ty], TypeKind::Pointer { .. })
    }

    #[inline]
    pub fn is_aggregate(&self, ty: Type) -> bool {
        matches!(self[ty], TypeKind::Struct(_) | TypeKind::Array { .. })
    }

    /// A struct's fields in order of offset; no other type has any.
    pub fn fields_of(&self, ty: Type) -> &'a [Field] {
        match self[ty] {
            TypeKind::Struct(body) => body.fields,
            _ => &[],
        }
    }

    /// A field's position in its struct.
    pub fn position(&self, field: Field) -> u32 {
        field.as_u32() - self.fields_of(self[field].owner)[0].as_u32()
    }

    /// How many fields, elements or lanes the type has.
    pub fn member_count(&self, ty: Type) -> u64 {
        match self[ty] {
            TypeKind::Array { length, .. } => length,
            TypeKind::Vector { lanes, .. } => lanes.into(),
            _ => self.fields_of(ty).len() as u64,
        }
    }

    /// The member at `position`, with its type and its byte offset.
    pub fn member(&self, ty: Type, position: u32) -> Option<(Member, Type, u64)> {
        match self[ty] {
            _ if u64::from(position) >= self.member_count(ty) => None,
            TypeKind::Array { element, .. } | TypeKind::Vector { element, .. } => {
                Some((Member::Element(position), element, self.size(element).saturating_mul(position.into())))
            }
            _ => {
                let field = self.fields_of(ty)[position as usize];
                Some((Member::Field(field), self[field].ty, self[field].offset))
            }
        }
    }

    /// A member's position in its struct or array.
    pub fn member_position(&self, member: Member) -> u32 {
        match member {
            Member::Field(field) => self.position(field),
            Member::Element(position) => position,
        }
    }

    /// The result and the parameters of a function type.
    pub fn signature(&self, ty: Type) -> (Type, &'a [Type]) {
        match self[ty] {
            TypeKind::Function { result, params, .. } => (result, params),
            _ => (Type::VOID, &[]),
        }
    }
}

fn round_up(size: u64, align: u32) -> u64 {
    size.checked_next_multiple_of(align.into()).unwrap_or(u64::MAX)
}

/// Whether members in `space` have offsets and strides.
pub fn has_explicit_layout(space: Space) -> bool {
    matches!(space, Space::STORAGE_BUFFER | Space::UNIFORM | Space::PUSH_CONSTANT | Space::DEVICE)
}
