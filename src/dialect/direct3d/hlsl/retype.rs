//! Gives handles the types that they have on Vulkan, wherever they stand.
//!
//! A buffer's handle becomes a pointer of the same size, and an image's gets a sampled type that
//! Vulkan allows. The signatures of calls keep the old types, which tell what the resource holds.

use crate::dialect::direct3d::shader::retype::Retyped;

use crate::diagnostic::Result;
use crate::ir::{Handle, Image, Module, Space, Type, TypeKind, Types};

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
    let retyped = Retyped::new(&mut module.types, |types, ty| match buffer(types, ty) {
        Some(buffer) => Some(types.pointer(buffer.space)),
        None => image(types, ty).map(|(_, image)| types.handle_type(Handle::Image(image))),
    });
    retyped.apply(module)
}
