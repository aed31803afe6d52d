//! Finds or makes, in one module, the types of another.

use cranelift_entity::SecondaryMap;

use crate::ir::{Map, Name, Type, TypeKind, Types};

/// An identified struct's members, whether it is packed, and its name where that is to match too.
type Shape<'a> = (Vec<Type>, bool, Option<Name<'a>>);

#[derive(Default)]
pub struct TypeMap<'a> {
    imported: SecondaryMap<Type, Option<Type>>,
    /// The identified structs of the module that is linked into. Built when the first is looked for.
    structs: Option<Map<Shape<'a>, Type>>,
    /// Whether the modules' data layouts disagree about a type that has been imported.
    pub layouts_differ: bool,
}

impl<'a> TypeMap<'a> {
    /// Recurses no deeper than readers let a type nest.
    pub fn import(&mut self, from: &Types<'a>, to: &mut Types<'a>, ty: Type) -> Type {
        if let Some(known) = self.imported[ty] {
            return known;
        }
        let mut list = |types: &[Type]| types.iter().map(|&ty| self.import(from, to, ty)).collect::<Vec<_>>();
        let new = match from[ty] {
            TypeKind::Vector { element, lanes } => {
                let element = self.import(from, to, element);
                to.vector(element, lanes)
            }
            TypeKind::ScalableVector { element, lanes } => {
                let element = self.import(from, to, element);
                to.intern(TypeKind::ScalableVector { element, lanes })
            }
            TypeKind::Array { element, length } => {
                let element = self.import(from, to, element);
                to.array(element, length)
            }
            TypeKind::Function { result, params, variadic } => {
                let params = list(params);
                let result = list(&[result])[0];
                to.function(result, &params, variadic)
            }
            TypeKind::Target { name, types, ints } => {
                let types = list(types);
                to.intern(TypeKind::Target { name, types: to.arena.alloc_slice_copy(&types), ints })
            }
            TypeKind::Struct(body) => {
                let members = list(&members(from, ty));
                match body.name {
                    None => to.literal_struct(&members, body.packed),
                    Some(name) if body.opaque => to.opaque_struct(name),
                    Some(name) => self.identified(to, name, members, body.packed),
                }
            }
            without_parts => to.intern(without_parts),
        };
        // Addresses are byte offsets by now, so they hold only under the layout that they were read with.
        if from.is_aggregate(ty) || from.is_pointer(ty) {
            let mut fields = from.fields_of(ty).iter().zip(to.fields_of(new));
            self.layouts_differ |=
                from.size(ty) != to.size(new) || fields.any(|(&a, &b)| from[a].offset != to[b].offset);
        }
        self.imported[ty] = Some(new);
        new
    }

    /// A struct of the module with these members, and if possible this name, or else a new one.
    fn identified(&mut self, to: &mut Types<'a>, name: Name<'a>, members: Vec<Type>, packed: bool) -> Type {
        let structs = self.structs.get_or_insert_with(|| identified_structs(to));
        let found = [Some(stem(name)), None].into_iter().find_map(|name| structs.get(&(members.clone(), packed, name)));
        found.copied().unwrap_or_else(|| to.new_struct(Some(name), &members, packed))
    }
}

fn identified_structs<'a>(types: &Types<'a>) -> Map<Shape<'a>, Type> {
    let mut structs = Map::default();
    for ty in types.all() {
        if let TypeKind::Struct(body) = types[ty]
            && let Some(name) = body.name.filter(|_| !body.opaque)
        {
            for name in [Some(stem(name)), None] {
                structs.entry((members(types, ty), body.packed, name)).or_insert(ty);
            }
        }
    }
    structs
}

fn members(types: &Types<'_>, ty: Type) -> Vec<Type> {
    types.fields_of(ty).iter().map(|&field| types[field].ty).collect()
}

/// A struct's name without the number that LLVM appends to tell it from another.
fn stem(name: Name<'_>) -> Name<'_> {
    let without_digits = name.as_str().trim_end_matches(|letter: char| letter.is_ascii_digit());
    without_digits.strip_suffix('.').map_or(name, Name::from)
}
