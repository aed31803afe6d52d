//! Checks an intrinsic's declared types against a pattern, `result:parameters`, of one letter each.
//!
//! | Letter | Type |
//! |---|---|
//! | `T`, `V`, `I`, `F` | any type, a vector, integers, floats; each is one type throughout a pattern |
//! | `J`, `G`, `P`, `m` | integers, floats, pointers, booleans |
//! | `W`, `e` | any vector of the same element as the first capital; that element itself |
//! | `v`, `b`, `8`, `i`, `f`, `p` | `void`, `i1`, `i8`, and any one integer, float or pointer |
//! | `_`, `*` | any type; any further parameters |
//!
//! The letters of the first two rows all have one lane count. Several letters before the colon are
//! the fields of a struct. `metadata` parameters are not counted.

use crate::ir::{Type, TypeKind, Types};

pub fn is_metadata(types: &Types<'_>, ty: Type) -> bool {
    types[ty] == TypeKind::Keyword("metadata")
}

pub fn fits(types: &Types<'_>, shape: &str, result: Type, params: &[Type]) -> bool {
    let (result_letters, param_letters) = shape.split_once(':').unwrap_or_default();
    let results = match result_letters.len() {
        1 => vec![result],
        _ => types.fields_of(result).iter().map(|&field| types[field].ty).collect(),
    };
    let mut params: Vec<Type> = params.iter().copied().filter(|&ty| !is_metadata(types, ty)).collect();
    let param_letters =
        param_letters.strip_suffix('*').inspect(|fixed| params.truncate(fixed.len())).unwrap_or(param_letters);
    if results.len() != result_letters.len() || params.len() != param_letters.len() {
        return false;
    }

    let letters = param_letters.chars().chain(result_letters.chars());
    let pairs: Vec<(char, Type)> = letters.zip(params.into_iter().chain(results)).collect();
    let first = |letters: &str| pairs.iter().find(|pair| letters.contains(pair.0)).map(|pair| pair.1);
    let element = first("TVIFW").map(|ty| types.scalar(ty));
    let lanes = first("TVIFJGPm").map(|ty| types.lanes(ty));
    pairs.iter().all(|&(letter, ty)| {
        let is_scalar = types.lanes(ty).is_none();
        let is_of_kind = match letter {
            'V' => !is_scalar,
            'I' | 'J' | 'i' => types.int_bits(ty).is_some(),
            'F' | 'G' | 'f' => types.float(ty).is_some(),
            'P' | 'p' => types.space(ty).is_some(),
            'm' | 'b' => types.scalar(ty) == Type::BOOL,
            'W' => !is_scalar && Some(types.scalar(ty)) == element,
            'e' => Some(ty) == element,
            'v' => ty == Type::VOID,
            '8' => ty == Type::I8,
            _ => true,
        };
        is_of_kind
            && (is_scalar || !"bifp".contains(letter))
            && (Some(types.lanes(ty)) == lanes || !"TVIFJGPm".contains(letter))
            && (!"TVIF".contains(letter) || pairs.iter().all(|other| other.0 != letter || other.1 == ty))
    })
}
