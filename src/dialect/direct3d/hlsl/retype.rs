//! Gives handles the types that they have on Vulkan, wherever they stand.
//!
//! A buffer's handle becomes a pointer of the same size, and an image's gets a sampled type that
//! Vulkan allows. The signatures of calls keep the old types, which tell what the resource holds.

use cranelift_entity::SecondaryMap;

use crate::diagnostic::Result;
use crate::ir::{Edit, Handle, Image, Member, Module, Offset, Op, Space, Type, TypeKind, Types, Value};

/// What `target("spirv.VulkanBuffer", ...)` says.
#[derive(Clone, Copy)]
pub struct Buffer {
    pub content: Type,
    pub space: Space,
    pub is_writable: bool,
}

/// SPIR-V's number for the storage class of constant buffers.
const UNIFORM: u32 = rspirv::spirv::StorageClass::Uniform as u32;

pub fn buffer(types: &Types<'_>, handle: Type) -> Option<Buffer> {
    let TypeKind::Target { name, types: &[content], ints: &[class, writable] } = types[handle] else { return None };
    let space = if class == UNIFORM { Space::UNIFORM } else { Space::STORAGE_BUFFER };
    (name == "spirv.VulkanBuffer").then_some(Buffer { content, space, is_writable: writable != 0 })
}

/// The type of a component as the shader sees it, and the image as Vulkan has it.
pub fn image(types: &mut Types<'_>, handle: Type) -> Option<(Type, Image)> {
    let TypeKind::Target { name, types: parts, ints } = types[handle] else { return None };
    let is_signed = name == "spirv.SignedImage";
    let plain =
        if is_signed { TypeKind::Target { name: "spirv.Image".into(), types: parts, ints } } else { types[handle] };
    let plain = types.intern(plain);
    let Handle::Image(image) = types.handle(plain)? else { return None };
    let sampled_type = match types[image.sampled_type] {
        TypeKind::Int(bits) if is_signed => types.intern(TypeKind::SignedInt(bits.max(32))),
        TypeKind::Int(bits) => types.int(bits.max(32)),
        _ if image.sampled_type == Type::F16 => Type::F32,
        _ => image.sampled_type,
    };
    Some((image.sampled_type, Image { sampled_type, access: None, ..image }))
}

pub fn handles(module: &mut Module<'_>) -> Result<()> {
    let retyped = Retyped::new(&mut module.types);
    for global in module.live_globals() {
        module[global].content = retyped.ty(module[global].content);
        module[global].initializer = module[global].initializer.map(|value| retyped.constant(module, value));
    }
    module.edit_all(|b, inst| {
        b[inst].ty = retyped.ty(b.ty(inst));
        b[inst].op = match b.op(inst).map_operands(b.arena, |operand| retyped.constant(b, operand)) {
            Op::Alloca { ty, count, align } => Op::Alloca { ty: retyped.ty(ty), count, align },
            Op::Extract { aggregate, member } => Op::Extract { aggregate, member: retyped.member(&b.types, member) },
            Op::Insert { aggregate, member, value } => {
                Op::Insert { aggregate, member: retyped.member(&b.types, member), value }
            }
            Op::Address { base, offset } if b.types.has_handle(offset.source) => {
                let source = retyped.ty(offset.source);
                let target = retyped.ty(offset.target);
                Op::Address { base, offset: b.arena.alloc(Offset { source, target, ..*offset }) }
            }
            op => op,
        };
        Ok(Edit::Keep)
    })
}

/// What each type that has a handle in it becomes.
struct Retyped(SecondaryMap<Type, Option<Type>>);

impl Retyped {
    fn new(types: &mut Types<'_>) -> Self {
        let mut retyped = Self(SecondaryMap::new());
        for ty in types.all() {
            if types.has_handle(ty) {
                retyped.0[ty] = retyped.make(types, ty);
            }
        }
        retyped
    }

    fn make(&self, types: &mut Types<'_>, ty: Type) -> Option<Type> {
        match types[ty] {
            TypeKind::Array { element, length } => Some(types.array(self.ty(element), length)),
            TypeKind::Struct(body) => {
                let placed: Vec<_> = body.fields.iter().map(|&f| (self.ty(types[f].ty), types[f].offset)).collect();
                Some(types.struct_at_offsets(body.name, &placed, body.packed, types.size(ty), types.align(ty)))
            }
            _ => match buffer(types, ty) {
                Some(buffer) => Some(types.pointer(buffer.space)),
                None => image(types, ty).map(|(_, image)| types.handle_type(Handle::Image(image))),
            },
        }
    }

    fn ty(&self, ty: Type) -> Type {
        self.0[ty].unwrap_or(ty)
    }

    fn member(&self, types: &Types<'_>, member: Member) -> Member {
        let Member::Field(field) = member else { return member };
        Member::Field(types.fields_of(self.ty(types[field].owner))[types.position(field) as usize])
    }

    /// Any other value as it is. This recurses on the nesting of constants, which the readers limit.
    fn constant(&self, module: &mut Module<'_>, value: Value) -> Value {
        let Some(ty) = self.0[module.ty(value)].filter(|_| module[value].is_constant) else { return value };
        let op = module.op(value).map_operands(module.arena, |member| self.constant(module, member));
        module.constant(ty, op)
    }
}
