//! The type that memory has once its resources are integers.

use crate::ir::{Field, Map, Type, TypeKind, Types};

/// Makes each such type once.
#[derive(Default)]
pub struct MemoryTypes(Map<Type, Type>);

/// What a resource of type `ty` is in memory: its offset and its tag, in two words or in one.
pub fn encoding(types: &mut Types<'_>, ty: Type) -> Type {
    if types.store_size(ty) >= 8 { types.vector(Type::I32, 2) } else { Type::I32 }
}

pub fn is_resource(types: &Types<'_>, ty: Type) -> bool {
    match types[ty] {
        TypeKind::Pointer { pointee, .. } => pointee.is_none(),
        // A sampled image is made and used within one block.
        TypeKind::Target { name, .. } => name != "spirv.SampledImage",
        _ => false,
    }
}

impl MemoryTypes {
    /// An array of open length of what a `ty` consists of.
    pub fn array_of(&mut self, types: &mut Types<'_>, ty: Type) -> Type {
        let element = self.of(types, types.decay(ty));
        types.array(element, 0)
    }

    /// `ty` with resources as integers, without members that hold nothing, and with nested arrays flat, as an
    /// inner index may run past its row. Fields keep their offsets, names and decorations.
    pub fn of(&mut self, types: &mut Types<'_>, ty: Type) -> Type {
        if !types.is_aggregate(ty) {
            return if is_resource(types, ty) { encoding(types, ty) } else { ty };
        }
        if let Some(&known) = self.0.get(&ty) {
            return known;
        }
        let kept = match types[ty] {
            TypeKind::Struct(body) => {
                let is_padding = |ty| matches!(types[ty], TypeKind::Target { name, .. } if name == "spirv.Padding");
                let mut fields = body.fields.to_vec();
                fields.retain(|&field| types.size(types[field].ty) > 0 && !is_padding(types[field].ty));
                let members: Vec<_> =
                    fields.iter().map(|&it| (self.of(types, types[it].ty), types[it].offset)).collect();
                if members.iter().map(|member| member.0).eq(body.fields.iter().map(|&field| types[field].ty)) {
                    ty
                } else {
                    let kept =
                        types.struct_at_offsets(body.name, &members, body.packed, types.size(ty), types.align(ty));
                    inherit(types, kept, &fields);
                    kept
                }
            }
            _ => {
                let element = self.of(types, types.decay(ty));
                types.array(element, types.size(ty).checked_div(types.size(element)).unwrap_or(0))
            }
        };
        self.0.insert(ty, kept);
        kept
    }
}

/// Gives the fields of the new struct `ty` the names and decorations of those that they were made from.
pub fn inherit(types: &mut Types<'_>, ty: Type, sources: &[Field]) {
    for (&field, &source) in types.fields_of(ty).iter().zip(sources) {
        let old = types[source];
        let new = &mut types.fields[field];
        new.name = old.name;
        new.decorations = old.decorations;
        new.source = Some(source);
    }
}
