//! What SPIR-V makes of `target("spirv.*")` types: images, samplers and other opaque handles.

use rspirv::spirv::AccessQualifier;

use super::{Builder, Image, Type, TypeKind, Types, Value};
use crate::diagnostic::{Result, unsupported};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Handle {
    Image(Image),
    SampledImage(Image),
    Sampler,
    Event,
    DeviceEvent,
    Queue,
    ReserveId,
    Pipe(AccessQualifier),
    PipeStorage,
    AccelerationStructure,
    RayQuery,
}

const PLAIN: [(&str, Handle); 8] = [
    ("spirv.AccelerationStructureKHR", Handle::AccelerationStructure),
    ("spirv.RayQueryKHR", Handle::RayQuery),
    ("spirv.Sampler", Handle::Sampler),
    ("spirv.Event", Handle::Event),
    ("spirv.DeviceEvent", Handle::DeviceEvent),
    ("spirv.Queue", Handle::Queue),
    ("spirv.ReserveId", Handle::ReserveId),
    ("spirv.PipeStorage", Handle::PipeStorage),
];

impl Types<'_> {
    /// The handle that `ty` spells, if SPIR-V has it.
    pub fn handle(&self, ty: Type) -> Option<Handle> {
        let TypeKind::Target { name, types, ints } = self[ty] else { return None };
        let image = || Image::from_operands(*types.first()?, ints);
        match name.as_str() {
            "spirv.Image" => image().map(Handle::Image),
            "spirv.SampledImage" => image().map(Handle::SampledImage),
            "spirv.Pipe" => AccessQualifier::from_u32(*ints.first()?).map(Handle::Pipe),
            name => PLAIN.iter().find(|plain| plain.0 == name).map(|plain| plain.1),
        }
    }

    /// The type that spells `handle`.
    pub fn handle_type(&mut self, handle: Handle) -> Type {
        let image_parts = |name, image: Image| (name, Some(image.sampled_type), image.operands());
        let (name, sampled_type, ints) = match handle {
            Handle::Image(image) => image_parts("spirv.Image", image),
            Handle::SampledImage(image) => image_parts("spirv.SampledImage", image),
            Handle::Pipe(access) => ("spirv.Pipe", None, vec![access as u32]),
            _ => (PLAIN.iter().find(|plain| plain.1 == handle).map_or("", |plain| plain.0), None, Vec::new()),
        };
        let types = self.arena.alloc_slice_copy(sampled_type.as_slice());
        let ints = self.arena.alloc_slice_copy(&ints);
        self.intern(TypeKind::Target { name: name.into(), types, ints })
    }
}

pub fn image_of(b: &Builder<'_, '_>, value: Value) -> Result<Image> {
    match b.types.handle(b.ty(value)) {
        Some(Handle::Image(image)) => Ok(image),
        _ => Err(unsupported(b, "this argument must be an image")),
    }
}

/// The image or the sampler that a kernel's argument information names by its type and its access.
pub fn listed_handle(ty: &str, access: &str) -> Option<Handle> {
    let access = match access {
        "write_only" => AccessQualifier::WriteOnly,
        "read_write" => AccessQualifier::ReadWrite,
        _ => AccessQualifier::ReadOnly,
    };
    match ty.strip_suffix("_t")? {
        "sampler" => Some(Handle::Sampler),
        name => Image::of_opencl(name).map(|image| Handle::Image(Image { access: Some(access), ..image })),
    }
}
