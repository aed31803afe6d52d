//! Checks the types themselves, and finds which have a size.

use cranelift_entity::EntityRef;

use super::invalid;
use crate::diagnostic::Result;
use crate::ir::{Type, TypeKind, Types, print};

/// For each type, whether it can lie in memory.
pub struct Sizes(Vec<bool>);

impl Sizes {
    pub fn new(types: &Types<'_>) -> Result<Self> {
        let mut sizes = Self(Vec::with_capacity(types.all().len()));
        for ty in types.all() {
            let is_lane = |ty| {
                matches!(
                    types[ty],
                    TypeKind::Int(_) | TypeKind::SignedInt(_) | TypeKind::Float(_) | TypeKind::Pointer { .. }
                )
            };
            let (is_valid, has_size) = match types[ty] {
                TypeKind::Void | TypeKind::Keyword(_) => (true, false),
                TypeKind::Int(bits) | TypeKind::SignedInt(bits) => (bits > 0, true),
                TypeKind::Float(_) | TypeKind::Pointer { .. } | TypeKind::Target { .. } => (true, true),
                TypeKind::Vector { element, lanes } | TypeKind::ScalableVector { element, lanes } => {
                    (lanes > 0 && is_lane(element), true)
                }
                TypeKind::Array { element, .. } | TypeKind::SpecializedArray { element, .. } => {
                    (is_data(types, element), sizes.has(element))
                }
                TypeKind::Struct(body) => {
                    let mut members = body.fields.iter().map(|&field| types[field].ty);
                    (
                        members.clone().all(|member| is_data(types, member)),
                        !body.opaque && members.all(|member| sizes.has(member)),
                    )
                }
                TypeKind::Function { result, params, .. } => {
                    let can_pass = |ty| sizes.has(ty) || matches!(types[ty], TypeKind::Keyword(_));
                    ((result == Type::VOID || can_pass(result)) && params.iter().all(|&param| can_pass(param)), false)
                }
            };
            if !is_valid {
                return Err(invalid(format!("`{}` is not a valid type", print::ty(types, ty))));
            }
            sizes.0.push(has_size);
        }
        Ok(sizes)
    }

    /// A field that the rewrite has given a pointee names a later type, and a pointer has a size.
    #[inline]
    pub fn has(&self, ty: Type) -> bool {
        self.0.get(ty.index()) != Some(&false)
    }
}

/// Whether a variable or a member may be declared with the type.
pub fn is_data(types: &Types<'_>, ty: Type) -> bool {
    !matches!(types[ty], TypeKind::Void | TypeKind::Keyword(_) | TypeKind::Function { .. })
}
