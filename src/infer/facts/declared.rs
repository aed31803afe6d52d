//! The types that are spelled out somewhere: by a kernel's argument information, an import's
//! mangling, the C library, LLVM's intrinsics, or the user's hints.

use super::declaration::{Declaration, Origin, Shape, Slot, Spelling};
use super::signatures::Parser;
use super::struct_names::StructNames;
use crate::diagnostic::Result;
use crate::ir::mangling::parameter_pointees;
use crate::ir::{Declared, Function, Map, Module, Name, Type};

const C_LIBRARY: &str = include_str!("c_library.ll");

const SCALARS: [(&str, Type); 7] = [
    ("char", Type::I8),
    ("short", Type::I16),
    ("int", Type::I32),
    ("long", Type::I64),
    ("half", Type::F16),
    ("float", Type::F32),
    ("double", Type::F64),
];

/// What names and hints declare. It may add the types that they mention to the module.
pub fn declarations(module: &mut Module<'_>, hints: &str, nesting: u32) -> Result<Vec<Declaration>> {
    let structs = StructNames::new(&module.types);
    let mut found = Vec::new();
    let of = |param, origin, erased| Declaration {
        slot: Slot::Declared(Declared::Param(param)),
        origin,
        pointee: Spelling { erased, shape: Shape::Plain },
    };
    for function in module.live_functions() {
        let params = module[function].params;
        if module[function].blocks.is_empty() {
            let pointees = parameter_pointees(module, function).into_iter();
            found.extend(pointees.filter_map(|(position, ty)| Some(of(*params.get(position)?, Origin::Mangled, ty))));
        }
        for (position, &param) in params.iter().enumerate() {
            let mut names = listed_types(module, function, position).into_iter().flatten();
            let listed = names.find_map(|name| named_type(module, &structs, name.as_str().strip_suffix('*')?));
            found.extend(listed.map(|ty| of(param, Origin::Listed, ty)));
        }
    }
    if !hints.is_empty() {
        found.extend(Parser::new(module, nesting).hints(hints)?);
    }
    Ok(found)
}

/// What the C library and LLVM say of the module's imports, where lowering has not replaced them.
pub fn standard_declarations(module: &mut Module<'_>, nesting: u32) -> Vec<Declaration> {
    let lines = C_LIBRARY.lines().filter_map(|line| Some((line.split_once('@')?.1.split_once('(')?.0, line)));
    let library: Map<&str, &str> = lines.collect();
    let mut found = Vec::new();
    let mut lines = Vec::new();
    for function in module.live_functions().into_iter().filter(|&function| module[function].blocks.is_empty()) {
        let name = module[function].symbol.name.as_str();
        lines.extend(library.get(name));
        if name.starts_with("llvm.") {
            let params = module[function].params.iter().map(|&param| Declared::Param(param));
            found.extend(params.chain([Declared::Result(function)]).map(|slot| Declaration {
                slot: Slot::Declared(slot),
                origin: Origin::Standard,
                pointee: Spelling { erased: Type::VOID, shape: Shape::Plain },
            }));
        }
    }
    found.extend(structor_entries(module));
    let mut parser = Parser::new(module, nesting);
    found.extend(lines.into_iter().flat_map(|line: &&str| parser.standard(line)));
    found
}

/// An entry in the list of constructors or destructors is an `{ i32, void ()*, i8* }`.
fn structor_entries(module: &mut Module<'_>) -> Vec<Declaration> {
    let mut found = Vec::new();
    for global in module.live_globals() {
        if matches!(module[global].symbol.name.as_str(), "llvm.global_ctors" | "llvm.global_dtors") {
            let pointees = [module.types.function(Type::VOID, &[], false), Type::VOID];
            let fields = module.types.fields_of(module.types.decay(module[global].content));
            found.extend(fields.iter().skip(1).zip(pointees).map(|(&field, erased)| Declaration {
                slot: Slot::Declared(Declared::Field(field)),
                origin: Origin::Standard,
                pointee: Spelling { erased, shape: Shape::Plain },
            }));
        }
    }
    found
}

fn listed_types<'a>(module: &Module<'a>, function: Function, position: usize) -> [Option<Name<'a>>; 2] {
    let metadata = module[function].symbol.metadata;
    ["kernel_arg_type", "kernel_arg_base_type"].map(|list| metadata.get(list).item(position).text())
}

/// Reads `uint`, `float4` or `struct particle`.
fn named_type(module: &mut Module<'_>, structs: &StructNames<'_>, name: &str) -> Option<Type> {
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let Some(&(_, scalar)) = SCALARS.iter().find(|scalar| scalar.0 == stem.strip_prefix('u').unwrap_or(stem)) else {
        return structs.named(name.rsplit([' ', ':']).next()?);
    };
    match name[stem.len()..].parse() {
        Ok(lanes @ (2 | 3 | 4 | 8 | 16)) => Some(module.types.vector(scalar, lanes)),
        _ => (stem == name).then_some(scalar),
    }
}
