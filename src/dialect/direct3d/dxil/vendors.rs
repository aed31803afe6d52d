//! Recognizes the intrinsics of AMD's AGS and NVIDIA's NVAPI.
//!
//! Both are spelled as accesses to a buffer that no host binds. The vendor's Direct3D driver replaces them, so as
//! accesses they would compute something else.

use super::resource::{Kind, Resource};
use crate::diagnostic::{Code, Fault, Result};
use crate::dialect::direct3d::shader::interface::Home;
use crate::ir::{TypeKind, Types};

/// The register space of AMD's buffer.
const AMD_SPACE: u32 = 0x7FFF_0ADE;
/// The element of NVIDIA's buffer, whose register the application chooses.
const NVIDIA_ELEMENT: &str = "NvShaderExtnStruct";

#[derive(Default)]
pub struct Vendors {
    /// The size of NVIDIA's element, if the module has that type. DXC may have stripped the buffer's own name.
    nvidia_stride: Option<u64>,
}

impl Vendors {
    pub fn new(types: &Types<'_>) -> Self {
        let is_element = |&ty: &_| matches!(types[ty], TypeKind::Struct(body) if body.name.is_some_and(|it| it.as_str().contains(NVIDIA_ELEMENT)));
        Self { nvidia_stride: types.all().find(is_element).map(|ty| types.size(ty)) }
    }

    /// Refuses an access to `resource` that stands for an intrinsic.
    pub fn check(&self, resource: &Resource<'_>) -> Result<()> {
        let message = match (resource.home, resource.kind) {
            (Home::Register(register), _) if register.space == AMD_SPACE => {
                format!("AMD's AGS intrinsics, which are accesses to register space {AMD_SPACE}, are not translated")
            }
            (_, Kind::Structured { stride }) if resource.is_writable && Some(stride.into()) == self.nvidia_stride => {
                format!(
                    "NVIDIA's NVAPI intrinsics, which are accesses to a buffer of `{NVIDIA_ELEMENT}`, are not translated"
                )
            }
            _ => return Ok(()),
        };
        Err(Fault::new(Code::UnsupportedShader, message).help("use HLSL's own wave operations and atomics instead"))
    }
}
