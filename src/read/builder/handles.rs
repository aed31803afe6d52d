//! The older spelling of images, samplers and other handles, as pointers to opaque structs.

use super::ModuleBuilder;
use crate::ir::access_suffix;
use crate::ir::{Handle, Image, Struct, Type, TypeKind};

impl<'a> ModuleBuilder<'a> {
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

fn opencl_handle(kind: &str) -> Option<Handle> {
    match kind.split('_').next()? {
        "sampler" => Some(Handle::Sampler),
        "event" => Some(Handle::Event),
        "clk" => Some(Handle::DeviceEvent),
        "queue" => Some(Handle::Queue),
        "reserve" => Some(Handle::ReserveId),
        "pipe" => access_suffix(kind).map(Handle::Pipe),
        _ => Image::of_opencl(kind).filter(|image| image.access.is_some()).map(Handle::Image),
    }
}
