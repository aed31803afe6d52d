//! Comparisons and tests of floats, `any`, `all` and `dot`: what SPIR-V has in its core.

use rspirv::spirv::Op as Core;

use super::{Builtin, Declaration, builtin, from_truth};
use crate::ir::{Binary, Predicate, Type};

pub fn find(declaration: &Declaration<'_>, name: &str) -> Option<Builtin> {
    match name {
        "isequal" => comparison(Predicate::FOeq),
        "isnotequal" => comparison(Predicate::FUne),
        "isgreater" => comparison(Predicate::FOgt),
        "isgreaterequal" => comparison(Predicate::FOge),
        "isless" => comparison(Predicate::FOlt),
        "islessequal" => comparison(Predicate::FOle),
        "islessgreater" => comparison(Predicate::FOne),
        "isordered" => comparison(Predicate::FOrd),
        "isunordered" => comparison(Predicate::FUno),
        "isnan" => test(Core::IsNan),
        "isinf" => test(Core::IsInf),
        "isfinite" => test(Core::IsFinite),
        "isnormal" => test(Core::IsNormal),
        "signbit" => test(Core::SignBitSet),
        "any" => sign_bits(Core::Any),
        "all" => sign_bits(Core::All),
        "dot" if declaration.takes_float => builtin("element(F, F)", |b, args, result| {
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
    builtin("ints(F, F)", move |b, args, result| {
        let holds = b.compare(predicate, args[0], args[1]);
        from_truth(b, holds, result)
    })
}

fn test(opcode: Core) -> Option<Builtin> {
    builtin("ints(F)", move |b, args, result| {
        let bools = b.types.like(result, Type::BOOL);
        let holds = b.spirv(bools, opcode, args);
        from_truth(b, holds, result)
    })
}

fn sign_bits(opcode: Core) -> Option<Builtin> {
    builtin("int(I)", move |b, args, result| {
        let mut holds = b.compare(Predicate::Slt, args[0], 0);
        if b.ty(holds) != Type::BOOL {
            holds = b.spirv(Type::BOOL, opcode, &[holds]);
        }
        from_truth(b, holds, result)
    })
}
