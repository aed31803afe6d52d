//! What SPIR-V makes of `target("spirv.*")` types: images, samplers and other opaque handles.

use rspirv::spirv::{AccessQualifier, Dim, ImageFormat};

use super::{Type, TypeKind, Types};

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
}

/// The operands of `OpTypeImage`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Image {
    /// `void` on OpenCL.
    pub sampled_type: Type,
    pub dim: Dim,
    pub depth: u32,
    pub arrayed: bool,
    pub multisampled: bool,
    /// 0 if known only at run time, 1 for a sampled image, 2 for a storage image.
    pub sampled: u32,
    pub format: ImageFormat,
    /// `None` on Vulkan.
    pub access: Option<AccessQualifier>,
}

const PLAIN: [(&str, Handle); 6] = [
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
        let image = || {
            let [dim, depth, arrayed, multisampled, sampled, format, access @ ..] = ints else { return None };
            Some(Image {
                sampled_type: *types.first()?,
                dim: Dim::from_u32(*dim)?,
                depth: *depth,
                arrayed: *arrayed != 0,
                multisampled: *multisampled != 0,
                sampled: *sampled,
                format: ImageFormat::from_u32(*format)?,
                access: access.first().copied().and_then(AccessQualifier::from_u32),
            })
        };
        match name.as_str() {
            "spirv.Image" => image().map(Handle::Image),
            "spirv.SampledImage" => image().map(Handle::SampledImage),
            "spirv.Pipe" => AccessQualifier::from_u32(*ints.first()?).map(Handle::Pipe),
            name => PLAIN.iter().find(|plain| plain.0 == name).map(|plain| plain.1),
        }
    }

    /// The type that spells `handle`.
    pub fn handle_type(&mut self, handle: Handle) -> Type {
        let image_parts = |name, image: Image| {
            let Image { dim, depth, arrayed, multisampled, sampled, format, .. } = image;
            let mut ints = vec![dim as u32, depth, arrayed.into(), multisampled.into(), sampled, format as u32];
            ints.extend(image.access.map(|access| access as u32));
            (name, Some(image.sampled_type), ints)
        };
        let (name, sampled_type, ints) = match handle {
            Handle::Image(image) => image_parts("spirv.Image", image),
            Handle::SampledImage(image) => image_parts("spirv.SampledImage", image),
            Handle::Pipe(access) => ("spirv.Pipe", None, vec![access as u32]),
            _ => (PLAIN.iter().find(|plain| plain.1 == handle).map_or("", |plain| plain.0), None, Vec::new()),
        };
        let (types, ints) = (self.arena.alloc_slice_copy(sampled_type.as_slice()), self.arena.alloc_slice_copy(&ints));
        self.intern(TypeKind::Target { name: name.into(), types, ints })
    }
}
