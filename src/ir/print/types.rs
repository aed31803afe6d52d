//! Prints types.

use std::fmt::{self, Display, Formatter, from_fn};

use super::{identifier, list};
use crate::ir::{Float, Space, Struct, Type, TypeKind, Types};

/// Parts that lie deeper print as `...`. A literal struct may point at itself, and may double at each level.
const DEPTH: u32 = 8;

pub fn ty(types: &Types<'_>, ty: Type) -> impl Display {
    nested(types, ty, DEPTH)
}

/// An identified struct's fields, each with its byte offset.
#[cfg(test)]
pub fn body_with_offsets(types: &Types<'_>, ty: Type) -> impl Display {
    let field = move |&field: &crate::ir::Field| {
        format!("{} at {}", nested(types, types[field].ty, DEPTH), types[field].offset)
    };
    from_fn(move |f| match types[ty] {
        TypeKind::Struct(body) if !body.opaque => write_body(f, body, &list(body.fields, field)),
        _ => f.write_str("opaque"),
    })
}

fn nested(types: &Types<'_>, ty: Type, depth: u32) -> impl Display {
    from_fn(move |f| if depth == 0 { f.write_str("...") } else { write_type(f, types, ty, depth - 1) })
}

fn write_type(f: &mut Formatter<'_>, types: &Types<'_>, ty: Type, depth: u32) -> fmt::Result {
    let part = |ty| nested(types, ty, depth);
    match types[ty] {
        TypeKind::Void => f.write_str("void"),
        TypeKind::Int(bits) => write!(f, "i{bits}"),
        TypeKind::SignedInt(bits) => write!(f, "si{bits}"),
        TypeKind::Float(float) => f.write_str(match float {
            Float::Half => "half",
            Float::BFloat => "bfloat",
            Float::Single => "float",
            Float::Double => "double",
            Float::X86Fp80 => "x86_fp80",
            Float::Fp128 => "fp128",
            Float::PpcFp128 => "ppc_fp128",
        }),
        TypeKind::Pointer { space: Space(0), pointee: None } => f.write_str("ptr"),
        TypeKind::Pointer { space, pointee: None } => write!(f, "ptr addrspace({})", space.0),
        TypeKind::Pointer { space: Space(0), pointee: Some(pointee) } => write!(f, "{}*", part(pointee)),
        TypeKind::Pointer { space, pointee: Some(pointee) } => write!(f, "{} addrspace({})*", part(pointee), space.0),
        TypeKind::Vector { element, lanes } => write!(f, "<{lanes} x {}>", part(element)),
        TypeKind::ScalableVector { element, lanes } => write!(f, "<vscale x {lanes} x {}>", part(element)),
        TypeKind::Array { element, length } => write!(f, "[{length} x {}]", part(element)),
        TypeKind::SpecializedArray { element, id } => write!(f, "[spec({id}) x {}]", part(element)),
        TypeKind::Struct(Struct { name: Some(name), .. }) if name.is_empty() => write!(f, "%{ty}"),
        TypeKind::Struct(Struct { name: Some(name), .. }) => write!(f, "%{}", identifier(name)),
        TypeKind::Struct(body) => write_body(f, body, &list(body.fields, |&field| part(types[field].ty))),
        TypeKind::Function { result, params, variadic } => {
            let rest = [["", ""], [", ...", "..."]][usize::from(variadic)][usize::from(params.is_empty())];
            write!(f, "{} ({}{rest})", part(result), list(params, |&param| part(param)))
        }
        TypeKind::Target { name, types, ints } => {
            write!(f, "target({name:?}")?;
            types.iter().try_for_each(|&ty| write!(f, ", {}", part(ty)))?;
            ints.iter().try_for_each(|int| write!(f, ", {int}"))?;
            f.write_str(")")
        }
        TypeKind::Keyword(keyword) => f.write_str(keyword),
    }
}

fn write_body(f: &mut Formatter<'_>, body: Struct<'_>, fields: &dyn Display) -> fmt::Result {
    let (open, close) = if body.packed { ("<", ">") } else { ("", "") };
    if body.fields.is_empty() { write!(f, "{open}{{}}{close}") } else { write!(f, "{open}{{ {fields} }}{close}") }
}
