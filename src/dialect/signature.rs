//! The language in which every dialect's tables say what signatures a function has.
//!
//! `F(F, splat) | {F, ints}(F)` is two signatures, of which the second returns a struct. `..` stands for any further
//! parameters. `T(T) for half float` lists the types that `T` may be.
//!
//! A capital is a variable, which is one type throughout a signature. The first is the *generic* type.
//!
//! | Word | Type |
//! |---|---|
//! | `F`, `I`, `B` | Floats, integers or booleans, as a scalar or a vector |
//! | `N`, `L` | Floats or integers; those or booleans |
//! | `V`, `T` | A vector; any type |
//! | `element`, `vector` | The generic type's scalar; any vector of that |
//! | `floats`, `ints`, `numbers`, `bools`, `i32s`, `ptrs` | Such scalars in as many lanes as the generic type |
//! | `splat`, `splat_i32` | The generic type, or `i32s`; or else one scalar, which is spread over the lanes |
//! | `three` | The generic type, which has three lanes |
//! | `void`, `i1` to `i64`, `half`, `float`, `double`, `float2`, `uint4` | Themselves |
//! | `int`, `real`, `ptr`, `struct` | Any one integer, float, pointer or struct |
//! | `data`, `any` | Floats or integers in any number of lanes; anything |
//!
//! A dialect adds words of its own, for its handles and its special operands.

use smallvec::SmallVec;

use crate::ir::{Type, TypeKind, Types};

/// The integer widths that a dialect has.
#[derive(Clone, Copy)]
pub struct Widths {
    /// For `I`, and wherever integers count as numbers.
    pub of_numbers: fn(u32) -> bool,
    /// For `int` and `ints`.
    pub of_ints: fn(u32) -> bool,
}

/// The signature that fits.
#[derive(Clone, Copy)]
pub struct Found<'s> {
    parameters: &'s str,
    /// `void` in a signature that has none.
    pub generic: Type,
}

impl<'s> Found<'s> {
    /// The word of each fixed parameter.
    pub fn parameters(self) -> impl Iterator<Item = &'s str> {
        words(self.parameters).filter(|&word| word != "..")
    }
}

/// The first of `signatures` that fits. `own` is asked first about each word, with the position of its parameter, and
/// answers for the words that it knows.
pub fn find<'s>(
    types: &Types<'_>,
    signatures: &'s str,
    widths: Widths,
    result: Type,
    params: &[Type],
    mut own: impl FnMut(&str, Option<usize>, Type) -> Option<bool>,
) -> Option<Found<'s>> {
    let (signatures, overloads) = signatures.split_once(" for ").unwrap_or((signatures, ""));
    signatures.split(" | ").find_map(|signature| {
        let (returned, parameters) = signature.strip_suffix(')')?.split_once('(')?;
        let terms = pair_up(types, returned, parameters, result, params)?;
        let first = |wanted: fn(&str) -> bool| terms.iter().find(|term| wanted(term.word)).map(|term| term.ty);
        let generic = first(is_variable).or_else(|| first(has_lanes)).unwrap_or(Type::VOID);
        let mut fits = |&Term { word, position, ty }: &Term<'_>| {
            let is_consistent = !is_variable(word) || terms.iter().all(|other| other.word != word || other.ty == ty);
            let is_listed = word != "T" || overloads.is_empty() || overloads.split(' ').any(|it| exact(it) == Some(ty));
            is_consistent
                && is_listed
                && own(word, position, ty).unwrap_or_else(|| admits(types, widths, word, ty, generic))
        };
        terms.iter().all(&mut fits).then_some(Found { parameters, generic })
    })
}

/// Whether the arithmetic of any of `signatures` is in floats.
pub fn computes_in_floats(signatures: &str) -> bool {
    signatures.split(|letter: char| !letter.is_alphanumeric()).any(|word| matches!(word, "F" | "floats" | "real"))
}

/// A word with the type that stands in its place.
struct Term<'s> {
    word: &'s str,
    /// `None` in the result.
    position: Option<usize>,
    ty: Type,
}

fn words(list: &str) -> impl Iterator<Item = &str> {
    list.split(", ").filter(|word| !word.is_empty())
}

/// `None` if the counts differ.
fn pair_up<'s>(
    types: &Types<'_>,
    returned: &'s str,
    parameters: &'s str,
    result: Type,
    params: &[Type],
) -> Option<SmallVec<[Term<'s>; 8]>> {
    let mut terms = SmallVec::new();
    match returned.strip_prefix('{').and_then(|list| list.strip_suffix('}')) {
        Some(list) if words(list).count() != types.fields_of(result).len() => return None,
        Some(list) => terms.extend(words(list).zip(types.members(result)).map(|(word, (ty, _))| Term {
            word,
            position: None,
            ty,
        })),
        None => terms.push(Term { word: returned, position: None, ty: result }),
    }
    let mut params = params.iter().copied().enumerate();
    for word in words(parameters) {
        if word == ".." {
            return Some(terms);
        }
        let (position, ty) = params.next()?;
        terms.push(Term { word, position: Some(position), ty });
    }
    params.next().is_none().then_some(terms)
}

fn is_variable(word: &str) -> bool {
    word.len() == 1
}

/// Whether `word` can tell the lanes of a signature without a variable.
fn has_lanes(word: &str) -> bool {
    matches!(word, "vector" | "floats" | "ints" | "bools" | "ptrs")
}

fn exact(word: &str) -> Option<Type> {
    Some(match word {
        "void" => Type::VOID,
        "i1" => Type::BOOL,
        "i8" => Type::I8,
        "i16" => Type::I16,
        "i32" => Type::I32,
        "i64" => Type::I64,
        "half" => Type::F16,
        "float" => Type::F32,
        "double" => Type::F64,
        _ => return None,
    })
}

fn admits(types: &Types<'_>, widths: Widths, word: &str, ty: Type, generic: Type) -> bool {
    let scalar = types.scalar(ty);
    let lanes = types.lanes(ty);
    let is_alike = lanes == types.lanes(generic);
    let is_float = matches!(scalar, Type::F16 | Type::F32 | Type::F64);
    let is_number = is_float || types.int_bits(ty).is_some_and(widths.of_numbers);
    let is_int = types.int_bits(ty).is_some_and(widths.of_ints);
    match word {
        "F" | "floats" => is_alike && is_float,
        "I" => is_alike && is_number && !is_float,
        "B" | "bools" => is_alike && scalar == Type::BOOL,
        "N" | "numbers" => is_alike && is_number,
        "L" => is_number || scalar == Type::BOOL,
        "V" => lanes.is_some(),
        "T" | "any" => true,
        "element" => ty == types.scalar(generic),
        "vector" => lanes.is_some() && scalar == types.scalar(generic),
        "ints" => is_alike && is_int,
        "i32s" => is_alike && scalar == Type::I32,
        "ptrs" => is_alike && types.space(ty).is_some(),
        "splat" => ty == generic || ty == types.scalar(generic),
        "splat_i32" => (is_alike || lanes.is_none()) && scalar == Type::I32,
        "three" => ty == generic && lanes == Some(3),
        "float2" => scalar == Type::F32 && lanes == Some(2),
        "uint4" => scalar == Type::I32 && lanes == Some(4),
        "int" => lanes.is_none() && is_int,
        "real" => lanes.is_none() && is_float,
        "ptr" => types.is_pointer(ty),
        "struct" => matches!(types[ty], TypeKind::Struct(_)),
        "data" => is_number,
        _ => exact(word) == Some(ty),
    }
}

#[cfg(test)]
mod tests {
    use bumpalo::Bump;

    use super::{Widths, find};
    use crate::config::options::Limits;

    fn fits(signatures: &str, declaration: &str) -> bool {
        let arena = Bump::new();
        let text = format!("declare {}", declaration.replacen('(', " @f(", 1));
        let module = crate::read::read(text.as_bytes(), &arena, &Limits::default()).unwrap();
        let (result, params) = module.types.signature(module[module.live_functions()[0]].signature);
        let widths = Widths { of_numbers: |bits| bits == 32, of_ints: |_| true };
        find(&module.types, signatures, widths, result, params, |_, _, _| None).is_some()
    }

    #[test]
    fn words_mean_what_the_table_says() {
        let cases = [
            ("F(F, splat)", "<2 x float>(<2 x float>, float)", "<2 x float>(<2 x float>, double)"),
            ("I(I)", "i32(i32)", "i64(i64)"),
            ("{F, ints}(F)", "{ float, i7 }(float)", "{ float, <2 x i7> }(float)"),
            ("T(T) for half i16", "i16(i16)", "i32(i32)"),
            ("void(ptr, ..) | i1()", "void(ptr, i8, i8)", "void()"),
            ("vector(vector, int)", "<2 x i8>(<4 x i8>, i1)", "<2 x i8>(<4 x i16>, i1)"),
        ];
        for (signatures, fitting, other) in cases {
            assert!(fits(signatures, fitting) && !fits(signatures, other), "{signatures}");
        }
    }
}
