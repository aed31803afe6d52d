//! The older spelling of images, samplers and other handles, as pointers to opaque structs.

use rspirv::spirv::{AccessQualifier, Dim, ImageFormat};

use super::Draft;
use crate::ir::{Handle, Image, Struct, Type, TypeKind};

impl<'a> Draft<'a> {
    /// The `target("spirv.*")` type that a pointer to `pointee` stands for.
    ///
    /// SPIR 1.2's `%opencl.image2d_t` does not tell its access, so it stays a pointer for its uses to type.
    pub(super) fn handle_behind(&mut self, pointee: Type) -> Option<Type> {
        let TypeKind::Struct(Struct { name: Some(name), opaque: true, .. }) = self.types[pointee] else { return None };
        // A linker tells types of one name apart by a number at the end.
        let mut parts = name.as_str().split('.').filter(|part| !part.bytes().all(|byte| byte.is_ascii_digit()));
        match (parts.next()?, parts.next()?, parts.next()) {
            ("opencl", kind, None) => Some(self.types.handle_type(opencl_handle(kind.strip_suffix("_t")?)?)),
            ("spirv", kind, operands) => {
                let mut operands = operands.unwrap_or_default().split('_').skip(1).peekable();
                let sampled_type = operands.next_if(|_| kind.ends_with("Image")).map(scalar_named);
                let ints: Vec<u32> = operands.map(|operand| operand.parse().ok()).collect::<Option<_>>()?;
                let name = name.0.get(.."spirv.".len() + kind.len()).map(crate::ir::Name)?;
                let ty = self.target_type(name, sampled_type.flatten().as_slice(), &ints).ok()?;
                self.types.handle(ty).map(|_| ty)
            }
            _ => None,
        }
    }
}

fn opencl_handle(kind: &str) -> Option<Handle> {
    let access = match kind.rsplit('_').next() {
        Some("ro") => Some(AccessQualifier::ReadOnly),
        Some("wo") => Some(AccessQualifier::WriteOnly),
        Some("rw") => Some(AccessQualifier::ReadWrite),
        _ => None,
    };
    let has = |word| kind.split('_').any(|part| part == word);
    let dim = match kind.split('_').next()? {
        "sampler" => return Some(Handle::Sampler),
        "event" => return Some(Handle::Event),
        "clk" => return Some(Handle::DeviceEvent),
        "queue" => return Some(Handle::Queue),
        "reserve" => return Some(Handle::ReserveId),
        "pipe" => return access.map(Handle::Pipe),
        "image1d" if has("buffer") => Dim::DimBuffer,
        "image1d" => Dim::Dim1D,
        "image2d" => Dim::Dim2D,
        "image3d" => Dim::Dim3D,
        _ => return None,
    };
    Some(Handle::Image(Image {
        sampled_type: Type::VOID,
        dim,
        depth: has("depth").into(),
        arrayed: has("array"),
        multisampled: has("msaa"),
        sampled: 0,
        format: ImageFormat::Unknown,
        access: Some(access?),
    }))
}

fn scalar_named(name: &str) -> Option<Type> {
    Some(match name {
        "void" => Type::VOID,
        "half" => Type::F16,
        "float" => Type::F32,
        "int" | "uint" => Type::I32,
        "long" | "ulong" => Type::I64,
        _ => return None,
    })
}
