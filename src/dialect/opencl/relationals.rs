//! Comparisons and tests of floats, `any`, `all` and `dot`: what SPIR-V has in its core.

use rspirv::spirv::Op as Core;

use super::{Builtin, Declaration, builtin, from_truth};
use crate::ir::{Binary, Predicate, Type};

pub(super) fn find(declaration: &Declaration<'_>) -> Option<Builtin> {
    // SPIR-V-friendly IR may append the result type.
    match declaration.name.split("_R").next()? {
        "isequal" => comparison(Predicate::FOeq),
        "isnotequal" => comparison(Predicate::FUne),
        "isgreater" => comparison(Predicate::FOgt),
        "isgreaterequal" => comparison(Predicate::FOge),
        "isless" => comparison(Predicate::FOlt),
        "islessequal" => comparison(Predicate::FOle),
        "islessgreater" | "__spirv_LessOrGreater" => comparison(Predicate::FOne),
        "isordered" | "__spirv_Ordered" => comparison(Predicate::FOrd),
        "isunordered" | "__spirv_Unordered" => comparison(Predicate::FUno),
        "isnan" | "__spirv_IsNan" => test(Core::IsNan),
        "isinf" | "__spirv_IsInf" => test(Core::IsInf),
        "isfinite" | "__spirv_IsFinite" => test(Core::IsFinite),
        "isnormal" | "__spirv_IsNormal" => test(Core::IsNormal),
        "signbit" | "__spirv_SignBitSet" => test(Core::SignBitSet),
        "any" => sign_bits(Core::Any),
        "all" => sign_bits(Core::All),
        "dot" if declaration.takes_float => builtin("S:FF", |b, args, result| {
            if b.ty(args[0]) == result {
                b.binary(Binary::FMul, args[0], args[1])
            } else {
                b.spirv(result, Core::Dot, args)
            }
        }),
        _ => None,
    }
}

fn comparison(predicate: Predicate) -> Option<Builtin> {
    builtin("M:FF", move |b, args, result| {
        let holds = b.compare(predicate, args[0], args[1]);
        from_truth(b, holds, result)
    })
}

fn test(opcode: Core) -> Option<Builtin> {
    builtin("M:F", move |b, args, result| {
        let bools = b.types.like(result, Type::BOOL);
        let holds = b.spirv(bools, opcode, args);
        from_truth(b, holds, result)
    })
}

fn sign_bits(opcode: Core) -> Option<Builtin> {
    builtin("z:I", move |b, args, result| {
        let mut holds = b.compare(Predicate::Slt, args[0], 0);
        if b.ty(holds) != Type::BOOL {
            holds = b.spirv(Type::BOOL, opcode, &[holds]);
        }
        from_truth(b, holds, result)
    })
}
