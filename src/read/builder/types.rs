//! Checked construction of types, and the erasure of typed pointers.

use super::{ModuleBuilder, invalid, limit};
use crate::diagnostic::Result;
use crate::ir::{Name, Space, Type, TypeKind};

/// A constant of such a type takes memory by its width, however short its spelling.
const MOST_BITS: u64 = 1 << 16;
const MOST_LANES: u64 = 1 << 14;
/// Keeps every size in bits inside an `i64`.
const MOST_BYTES: u64 = 1 << 59;

/// A type as the input spells it: a typed pointer is erased, and its pointee stands beside it.
#[derive(Clone, Copy)]
pub struct Spelled {
    pub ty: Type,
    pub pointee: Option<Type>,
}

impl From<Type> for Spelled {
    fn from(ty: Type) -> Self {
        Self { ty, pointee: None }
    }
}

impl<'a> ModuleBuilder<'a> {
    #[inline(always)]
    pub fn int_type(&mut self, bits: u64) -> Result<Type> {
        Ok(match bits {
            1 => Type::BOOL,
            8 => Type::I8,
            16 => Type::I16,
            32 => Type::I32,
            64 => Type::I64,
            0 => return Err(invalid("an integer type has no bits")),
            _ if bits <= MOST_BITS => self.types.int(bits as u32),
            _ => return Err(limit(format!("`i{bits}` is wider than the limit on integers, {MOST_BITS} bits"))),
        })
    }

    pub fn space(&self, number: u64) -> Result<Space> {
        if number < 1 << 24 {
            Ok(Space(number as u32))
        } else {
            Err(invalid(format!("there is no address space {number}")))
        }
    }

    #[inline]
    pub fn pointer_type(&mut self, space: Space) -> Type {
        match self.pointers.get_mut(space.0 as usize) {
            Some(known) => *known.get_or_insert_with(|| self.module.types.pointer(space)),
            None => self.module.types.pointer(space),
        }
    }

    /// `pointee*`: an opaque pointer, or the handle that older compilers spell so.
    pub fn typed_pointer(&mut self, pointee: Type, space: Space) -> Spelled {
        match self.handle_behind(pointee) {
            Some(handle) => handle.into(),
            None => Spelled { ty: self.pointer_type(space), pointee: Some(pointee) },
        }
    }

    pub fn vector_type(&mut self, element: Type, lanes: u64, scalable: bool) -> Result<Type> {
        if !matches!(self.types[element], TypeKind::Int(_) | TypeKind::Float(_) | TypeKind::Pointer { .. }) {
            return Err(invalid("a vector's lanes must be integers, floats or pointers"));
        }
        let lanes = match lanes {
            0 => return Err(invalid("a vector type has no lanes")),
            1..=MOST_LANES => lanes as u32,
            _ => return Err(limit(format!("a vector of {lanes} lanes is past the limit on lanes, {MOST_LANES}"))),
        };
        let kind =
            if scalable { TypeKind::ScalableVector { element, lanes } } else { TypeKind::Vector { element, lanes } };
        Ok(self.types.intern(kind))
    }

    pub fn array_type(&mut self, element: Type, length: u64) -> Result<Type> {
        self.check_members(&[element])?;
        let ty = self.types.array(element, length);
        self.within_limits(ty)
    }

    /// A literal struct, or with a name an identified one.
    pub fn struct_type(&mut self, name: Option<Name<'a>>, members: &[Type], packed: bool) -> Result<Type> {
        self.check_members(members)?;
        let ty = match name {
            Some(_) => self.types.new_struct(name, members, packed),
            None => self.types.literal_struct(members, packed),
        };
        self.within_limits(ty)
    }

    pub fn function_type(&mut self, result: Type, params: &[Type], variadic: bool) -> Result<Type> {
        let is_function = |ty| matches!(self.types[ty], TypeKind::Function { .. });
        if is_function(result) || params.iter().any(|&param| param == Type::VOID || is_function(param)) {
            return Err(invalid("a function cannot take `void`, or take or return a function"));
        }
        let ty = self.types.function(result, params, variadic);
        self.within_limits(ty)
    }

    pub fn target_type(&mut self, name: Name<'a>, types: &[Type], ints: &[u32]) -> Result<Type> {
        let types = self.module.arena.alloc_slice_copy(types);
        let ints = self.module.arena.alloc_slice_copy(ints);
        let ty = self.types.intern(TypeKind::Target { name, types, ints });
        self.within_limits(ty)
    }

    /// `scalar`, or a vector of it that is as long and as scalable as `shape`.
    pub(super) fn shaped_like(&mut self, shape: Type, scalar: Type) -> Type {
        match self.types[shape] {
            TypeKind::ScalableVector { lanes, .. } => {
                self.types.intern(TypeKind::ScalableVector { element: scalar, lanes })
            }
            _ => self.types.like(shape, scalar),
        }
    }

    /// Whether there are values of the type.
    pub fn has_values(&self, ty: Type) -> bool {
        !matches!(self.types[ty], TypeKind::Void | TypeKind::Function { .. } | TypeKind::Keyword("label" | "metadata"))
    }

    /// The alignment of an `alloca` that states none: what LLVM prefers, which can exceed what it needs.
    pub fn preferred_alignment(&self, mut ty: Type) -> u32 {
        while let TypeKind::Array { element, .. } = self.types[ty] {
            ty = element;
        }
        let least = if matches!(self.types[ty], TypeKind::Struct(_) | TypeKind::Int(33..)) { 8 } else { 1 };
        self.types.align(ty).max(least)
    }

    fn check_members(&self, members: &[Type]) -> Result<()> {
        if members.iter().all(|&member| self.has_values(member)) {
            return Ok(());
        }
        Err(invalid("an array or a struct cannot hold `void`, a label, metadata or a function"))
    }

    fn within_limits(&self, ty: Type) -> Result<Type> {
        self.check_nesting(self.types.depth(ty), "a type")?;
        if self.types.size(ty) > MOST_BYTES {
            return Err(limit("a type is larger than the limit on sizes, 2^59 bytes".into()));
        }
        Ok(ty)
    }
}
