//! Image types, as OpenCL names them, as SPIR-V spells them and as Vulkan wants them.

use rspirv::spirv::{AccessQualifier, Dim, ImageFormat};

use super::Type;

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

impl Image {
    /// A plain image of OpenCL, without an access.
    pub fn new(dim: Dim) -> Self {
        Self {
            sampled_type: Type::VOID,
            dim,
            depth: 0,
            arrayed: false,
            multisampled: false,
            sampled: 0,
            format: ImageFormat::Unknown,
            access: None,
        }
    }

    /// From a name such as `image2d_array_depth_ro`. SPIR 1.2 leaves out the access.
    pub fn of_opencl(name: &str) -> Option<Self> {
        let has = |word| name.split('_').any(|part| part == word);
        let dim = match name.split('_').next()? {
            "image1d" if has("buffer") => Dim::DimBuffer,
            "image1d" => Dim::Dim1D,
            "image2d" => Dim::Dim2D,
            "image3d" => Dim::Dim3D,
            _ => return None,
        };
        Some(Self {
            depth: has("depth").into(),
            arrayed: has("array"),
            multisampled: has("msaa"),
            access: access_suffix(name),
            ..Self::new(dim)
        })
    }

    pub fn from_operands(sampled_type: Type, operands: &[u32]) -> Option<Self> {
        let &[dim, depth, arrayed, multisampled, sampled, format, ref access @ ..] = operands else { return None };
        Some(Self {
            sampled_type,
            dim: Dim::from_u32(dim)?,
            depth,
            arrayed: arrayed != 0,
            multisampled: multisampled != 0,
            sampled,
            format: ImageFormat::from_u32(format)?,
            access: access.first().copied().and_then(AccessQualifier::from_u32),
        })
    }

    /// The inverse of [`Self::from_operands`].
    pub fn operands(self) -> Vec<u32> {
        let mut operands = vec![
            self.dim as u32,
            self.depth,
            self.arrayed.into(),
            self.multisampled.into(),
            self.sampled,
            self.format as u32,
        ];
        operands.extend(self.access.map(|access| access as u32));
        operands
    }

    /// A storage image that has no format gets that of four whole words.
    pub fn with_format(self) -> Self {
        let format = match self.sampled_type {
            _ if self.sampled != 2 || self.format != ImageFormat::Unknown => self.format,
            Type::F32 => ImageFormat::Rgba32f,
            Type::I32 => ImageFormat::Rgba32ui,
            _ => ImageFormat::Rgba32i,
        };
        Self { format, ..self }
    }

    /// With OpenCL's default access, if it has none.
    pub fn readable(self) -> Self {
        Self { access: self.access.or(Some(AccessQualifier::ReadOnly)), ..self }
    }

    /// Vulkan's images have a type of texel in place of an access, and say whether they are storage images.
    pub fn on_vulkan(self, sampled_type: Type, is_storage: bool, format: ImageFormat) -> Self {
        Self { sampled_type, sampled: 1 + u32::from(is_storage), format, access: None, ..self }
    }
}

/// The `_ro`, `_wo` or `_rw` at the end of the name of an image or a pipe.
pub fn access_suffix(name: &str) -> Option<AccessQualifier> {
    match name.rsplit('_').next()? {
        "ro" => Some(AccessQualifier::ReadOnly),
        "wo" => Some(AccessQualifier::WriteOnly),
        "rw" => Some(AccessQualifier::ReadWrite),
        _ => None,
    }
}

/// `CLK_R` and `CLK_SNORM_INT8`, where OpenCL C starts to count what SPIR-V counts from 0.
pub const FIRST_CHANNEL_ORDER: i64 = 0x10B0;
pub const FIRST_CHANNEL_TYPE: i64 = 0x10D0;

/// How many numbers make an image's size, and a place in it: the dimensions, then the layer.
pub fn size_lanes(image: Image) -> u32 {
    let dimensions = match image.dim {
        Dim::Dim1D | Dim::DimBuffer => 1,
        Dim::Dim3D => 3,
        _ => 2,
    };
    dimensions + u32::from(image.arrayed)
}
