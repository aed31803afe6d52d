//! The calls that mean the same as builtins of OpenCL C.

use rspirv::spirv::BuiltIn;

use crate::diagnostic::unsupported;
use crate::dialect::builtin::{Builtin, Declaration, builtin, extensions, library, relationals, work_items};

pub(super) fn find(declaration: &Declaration<'_>) -> Option<Builtin> {
    let name = declaration.name.strip_prefix("__spirv_")?;
    if let Some((variable, lane)) = built_in(name) {
        return work_items::reading(variable, lane);
    }
    // `_R` leads the result type, which the signature has too.
    match name.split("_R").next()? {
        "LessOrGreater" => relationals::find(declaration, "islessgreater"),
        "Ordered" => relationals::find(declaration, "isordered"),
        "Unordered" => relationals::find(declaration, "isunordered"),
        "IsNan" => relationals::find(declaration, "isnan"),
        "IsInf" => relationals::find(declaration, "isinf"),
        "IsFinite" => relationals::find(declaration, "isfinite"),
        "IsNormal" => relationals::find(declaration, "isnormal"),
        "SignBitSet" => relationals::find(declaration, "signbit"),
        "BitFieldSExtract" => extensions::find(declaration, "bitfield_extract_signed"),
        "BitFieldUExtract" => extensions::find(declaration, "bitfield_extract_unsigned"),
        "BitFieldInsert" => extensions::find(declaration, "bitfield_insert"),
        name if let Some(standard) = name.strip_prefix("ocl_") => library::find(declaration, standard),
        name => dot_product(name),
    }
}

/// `BuiltInWorkgroupId`, or `WorkgroupId_x` for one lane.
fn built_in(name: &str) -> Option<(BuiltIn, Option<u32>)> {
    let (name, lane) = match name.strip_prefix("BuiltIn").unwrap_or(name).rsplit_once('_') {
        Some((name, axis)) => (name, Some(["x", "y", "z"].iter().position(|&known| known == axis)? as u32)),
        None => (name.strip_prefix("BuiltIn").unwrap_or(name), None),
    };
    Some((name.parse().ok()?, lane))
}

/// `SUDotAccSatKHR` and its like. Scalars are followed by their format, and SPIR-V has only one.
fn dot_product(name: &str) -> Option<Builtin> {
    let (signs, rest) = name.split('_').next()?.trim_end_matches("KHR").split_once("Dot")?;
    let signed = match signs {
        "S" => [true, true],
        "U" => [false, false],
        "SU" => [true, false],
        _ => return None,
    };
    let (signatures, accumulates) = match rest {
        "" => ("int(I, I) | int(I, I, i32)", false),
        "AccSat" => ("int(I, I, int) | int(I, I, int, i32)", true),
        _ => return None,
    };
    builtin(signatures, move |b, args, result| {
        if args.get(2 + usize::from(accumulates)).is_some_and(|&format| b.as_bits(format) != Some(0)) {
            return Err(unsupported(b, "the only packed format is `PackedVectorFormat4x8Bit`"));
        }
        extensions::sum_of_products(b, signed, [args[0], args[1]], args.get(2).filter(|_| accumulates), result)
    })
}
