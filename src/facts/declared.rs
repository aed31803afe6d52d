//! The pointees that names spell: a kernel's argument information, and an import's mangling.

use crate::ir::{Function, Map, Module, Name, Type, TypeKind, Value};
use crate::lower::builtins::mangling::parameter_pointees;

#[derive(Clone, Copy, Debug)]
pub enum Declaration {
    Mangled(Type),
    Listed(Type),
}

const SCALARS: [(&str, Type); 7] = [
    ("char", Type::I8),
    ("short", Type::I16),
    ("int", Type::I32),
    ("long", Type::I64),
    ("half", Type::F16),
    ("float", Type::F32),
    ("double", Type::F64),
];

/// What is declared about parameters. It may add the types that it names to the module.
pub fn declarations(module: &mut Module<'_>) -> Vec<(Value, Declaration)> {
    let mut structs = Map::default();
    for ty in module.types.all() {
        if let TypeKind::Struct(body) = module.types[ty]
            && let Some((_, name)) = body.name.and_then(|name| name.as_str().split_once('.'))
        {
            structs.insert(name, ty);
        }
    }
    let mut found = Vec::new();
    for function in module.live_functions() {
        let params = module[function].params;
        if module[function].blocks.is_empty() {
            let pointees = parameter_pointees(module, function).into_iter();
            found
                .extend(pointees.filter_map(|(position, ty)| Some((*params.get(position)?, Declaration::Mangled(ty)))));
        }
        for (position, &param) in params.iter().enumerate() {
            let mut names = listed_types(module, function, position).into_iter().flatten();
            let listed = names.find_map(|name| named_type(module, &structs, name.as_str().strip_suffix('*')?));
            found.extend(listed.map(|ty| (param, Declaration::Listed(ty))));
        }
    }
    found
}

fn listed_types<'a>(module: &Module<'a>, function: Function, position: usize) -> [Option<Name<'a>>; 2] {
    let metadata = module[function].symbol.metadata;
    ["kernel_arg_type", "kernel_arg_base_type"].map(|list| metadata.get(list).item(position).text())
}

/// Reads `uint`, `float4` or `struct particle`.
fn named_type(module: &mut Module<'_>, structs: &Map<&str, Type>, name: &str) -> Option<Type> {
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let Some(&(_, scalar)) = SCALARS.iter().find(|scalar| scalar.0 == stem.strip_prefix('u').unwrap_or(stem)) else {
        return structs.get(name.rsplit(' ').next()?).copied();
    };
    match name[stem.len()..].parse() {
        Ok(lanes @ (2 | 3 | 4 | 8 | 16)) => Some(module.types.vector(scalar, lanes)),
        _ => (stem == name).then_some(scalar),
    }
}
