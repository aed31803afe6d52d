//! The notation in which tables say what signatures a builtin has.
//!
//! `F:FG|F:FGp` is two signatures, each a result and its parameters. The first `F`, `I` or `T` fixes
//! the generic type, a scalar or a vector, to which the other capitals refer.
//!
//! | Letter | Type |
//! |---|---|
//! | `F`, `I`, `T` | the generic type: floats, integers, or either |
//! | `G` | the generic type, or its scalar, which is spread over the lanes |
//! | `S` | its scalar |
//! | `M`, `A` | integers, or any numbers, in as many lanes |
//! | `N` | `i32` in as many lanes, or one to spread |
//! | `w`, `z` | `i32`; any integer scalar, `i1` included |
//! | `n` | any numbers in any number of lanes |
//! | `p`, `v`, `_` | a pointer; `void`; anything |
//! | `i`, `W`, `s` | an image; one that is written; a sampler |
//! | `e`, `d`, `q`, `r` | an event; a device event; a queue; a reservation |
//! | `<`, `>` | a pipe to read; a pipe to write |
//! | `*` | any further parameters |
//!
//! A pointer may stand for a handle, as it does before LLVM 17.

use rspirv::spirv::AccessQualifier;
use smallvec::SmallVec;

use crate::ir::mangling::{Base, Param};
use crate::ir::{Handle, Image, Type, TypeKind, Types};

/// If `signature` is one of `signatures`, the type to which each argument is brought.
pub fn fit(
    types: &mut Types<'_>,
    signatures: &str,
    signature: Type,
    mangled: &[Param<'_>],
) -> Option<SmallVec<[Type; 4]>> {
    let (result, params) = types.signature(signature);
    signatures.split('|').find_map(|pattern| {
        let (&first, rest) = pattern.as_bytes().split_first()?;
        let (letters, is_open) = rest[1..].strip_suffix(b"*").map_or((&rest[1..], false), |fixed| (fixed, true));
        if params.len() < letters.len() || (!is_open && params.len() > letters.len()) {
            return None;
        }
        let letters = || letters.iter().copied().chain(std::iter::repeat(b'_')).zip(params.iter().copied());
        let fixing = [(first, result)].into_iter().chain(letters()).find(|(letter, _)| b"FIT".contains(letter));
        let generic = fixing.map_or(Type::VOID, |(_, ty)| ty);
        wanted(types, first, result, generic, None)?;
        let named = |position: usize| mangled.get(position).copied().and_then(named_handle);
        letters().enumerate().map(|(at, (letter, ty))| wanted(types, letter, ty, generic, named(at))).collect()
    })
}

/// Whether `ty` is what `letter` stands for, as it is.
pub fn admits(types: &mut Types<'_>, letter: u8, ty: Type, generic: Type) -> bool {
    wanted(types, letter, ty, generic, None) == Some(ty)
}

fn wanted(types: &mut Types<'_>, letter: u8, ty: Type, generic: Type, named: Option<Handle>) -> Option<Type> {
    let is_float = matches!(types.scalar(ty), Type::F16 | Type::F32 | Type::F64);
    let is_int = types.int_bits(ty).is_some();
    let is_number = is_float || types.int_bits(ty).is_some_and(|bits| matches!(bits, 8 | 16 | 32 | 64));
    let same_lanes = types.lanes(ty) == types.lanes(generic);
    let fits = match letter {
        b'F' => ty == generic && is_float,
        b'I' => ty == generic && is_number && is_int,
        b'T' => ty == generic && is_number,
        b'G' => return (ty == generic || ty == types.scalar(generic)).then_some(generic),
        b'S' => ty == types.scalar(generic),
        b'M' => same_lanes && is_int,
        b'A' => same_lanes && is_number,
        b'N' => return Some(types.like(generic, Type::I32)).filter(|&ints| ty == ints || ty == Type::I32),
        b'w' => ty == Type::I32,
        b'z' => matches!(types[ty], TypeKind::Int(..=64)),
        b'n' => is_number,
        b'p' => types.is_pointer(ty),
        b'v' => ty == Type::VOID,
        b'_' => return Some(named.filter(|_| types.is_pointer(ty)).map_or(ty, |handle| types.handle_type(handle))),
        b'i' | b'W' => {
            let image = match named {
                _ if !types.is_pointer(ty) => types.handle(ty),
                // The names of SPIR 1.2 leave out the access.
                Some(Handle::Image(image)) if letter == b'W' && image.access == Some(AccessQualifier::ReadOnly) => {
                    Some(Handle::Image(Image { access: Some(AccessQualifier::WriteOnly), ..image }))
                }
                named => named,
            };
            return image.filter(|handle| matches!(handle, Handle::Image(_))).map(|handle| types.handle_type(handle));
        }
        _ => {
            let handle = types.handle_type(lettered_handle(letter)?);
            // SPIR 1.2 passes a sampler as its bits.
            return (ty == handle || types.is_pointer(ty) || (letter == b's' && ty == Type::I32)).then_some(handle);
        }
    };
    fits.then_some(ty)
}

fn lettered_handle(letter: u8) -> Option<Handle> {
    Some(match letter {
        b's' => Handle::Sampler,
        b'e' => Handle::Event,
        b'd' => Handle::DeviceEvent,
        b'q' => Handle::Queue,
        b'r' => Handle::ReserveId,
        b'<' => Handle::Pipe(AccessQualifier::ReadOnly),
        b'>' => Handle::Pipe(AccessQualifier::WriteOnly),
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
