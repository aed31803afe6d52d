//! The words for handles in the signatures of builtins, and the types to which arguments are brought.
//!
//! | Word | Parameter |
//! |---|---|
//! | `image`, `written_image`, `sampler` | Those of OpenCL. SPIR 1.2 passes a sampler as its bits |
//! | `event`, `device_event`, `queue`, `reservation`, `read_pipe`, `write_pipe` | The same |
//!
//! A pointer may stand for a handle, as it does before LLVM 17.

use rspirv::spirv::AccessQualifier;
use smallvec::SmallVec;

use crate::dialect::signature::{self, Widths};
use crate::ir::mangling::{Base, Param};
use crate::ir::{Handle, Image, Type, Types};

pub const WIDTHS: Widths = Widths { of_numbers: |bits| matches!(bits, 8 | 16 | 32 | 64), of_ints: |bits| bits <= 64 };

/// If `function` has one of `signatures`, the type to which each argument is brought.
pub fn fit(
    types: &mut Types<'_>,
    signatures: &str,
    function: Type,
    mangled: &[Param<'_>],
) -> Option<SmallVec<[Type; 4]>> {
    let (result, params) = types.signature(function);
    let named = |position: usize| mangled.get(position).copied().and_then(named_handle);
    let own = |word: &str, position: Option<usize>, ty| {
        is_handle(word).then(|| handle(types, word, ty, position.and_then(named)).is_some())
    };
    let found = signature::find(types, signatures, WIDTHS, result, params, own)?;
    let words = found.parameters().chain(std::iter::repeat("any"));
    let wanted = |(position, (word, &ty)): (usize, (&str, &Type))| match word {
        "splat" => found.generic,
        "splat_i32" => types.like(found.generic, Type::I32),
        "any" if types.is_pointer(ty) => named(position).map_or(ty, |handle| types.handle_type(handle)),
        _ => handle(types, word, ty, named(position)).map_or(ty, |handle| types.handle_type(handle)),
    };
    Some(words.zip(params).enumerate().map(wanted).collect())
}

pub fn is_handle(word: &str) -> bool {
    matches!(word, "image" | "written_image") || plain_handle(word).is_some()
}

/// The handle that a `ty` stands for, if it is such a one as `word` says. `named` is what its mangled name tells.
pub fn handle(types: &Types<'_>, word: &str, ty: Type, named: Option<Handle>) -> Option<Handle> {
    if let Some(handle) = plain_handle(word) {
        let is_bits = handle == Handle::Sampler && ty == Type::I32;
        return (types.handle(ty) == Some(handle) || types.is_pointer(ty) || is_bits).then_some(handle);
    }
    let Handle::Image(image) = if types.is_pointer(ty) { named } else { types.handle(ty) }? else { return None };
    // The names of SPIR 1.2 leave out the access.
    let is_default = types.is_pointer(ty) && image.access == Some(AccessQualifier::ReadOnly);
    match word {
        "written_image" if is_default => {
            Some(Handle::Image(Image { access: Some(AccessQualifier::WriteOnly), ..image }))
        }
        "image" | "written_image" => Some(Handle::Image(image)),
        _ => None,
    }
}

fn plain_handle(word: &str) -> Option<Handle> {
    Some(match word {
        "sampler" => Handle::Sampler,
        "event" => Handle::Event,
        "device_event" => Handle::DeviceEvent,
        "queue" => Handle::Queue,
        "reservation" => Handle::ReserveId,
        "read_pipe" => Handle::Pipe(AccessQualifier::ReadOnly),
        "write_pipe" => Handle::Pipe(AccessQualifier::WriteOnly),
        _ => return None,
    })
}

/// The handle that a mangled parameter is. OpenCL C names it; SPIR-V-friendly IR names its pointee.
fn named_handle(param: Param<'_>) -> Option<Handle> {
    let Base::Named(name) = param.base else { return None };
    let name = name.strip_prefix(["ocl_", "__spirv_"].get(param.indirections as usize)?)?;
    Some(match name {
        "sampler" | "Sampler" => Handle::Sampler,
        "event" | "Event" => Handle::Event,
        "clkevent" | "DeviceEvent" => Handle::DeviceEvent,
        "queue" | "Queue" => Handle::Queue,
        "reserveid" | "ReserveId" => Handle::ReserveId,
        _ => Handle::Image(Image::of_opencl(name).map(Image::readable).or_else(|| friendly_image(name))?),
    })
}

/// `Image__void_1_0_0_0_0_0_0`, with the operands of `OpTypeImage`.
fn friendly_image(name: &str) -> Option<Image> {
    let numbers = name.strip_prefix("Image__")?.split('_').skip(1).map(|number| number.parse().ok());
    let operands: [u32; 7] = numbers.collect::<Option<Vec<u32>>>()?.try_into().ok()?;
    Image::from_operands(Type::VOID, &operands).filter(|image| image.access.is_some())
}
