//! Which types an output can have behind a pointer.
//!
//! Lowering has made every type that is loaded or stored one of these. A type that is only evidence,
//! such as the source type of a `getelementptr`, can still be anything.

use cranelift_entity::EntityRef;

use crate::ir::{Float, Type, TypeKind, Types};

/// For each type, whether LLVM has pointers to it.
pub fn spellable_in_llvm(types: &Types<'_>) -> Vec<bool> {
    types.all().map(|ty| !matches!(types[ty], TypeKind::Void | TypeKind::Keyword(_))).collect()
}

/// For each type, whether SPIR-V has it, and lays it out as the input does.
pub fn spellable_in_opencl(types: &Types<'_>) -> Vec<bool> {
    let mut alignments: Vec<Option<u64>> = Vec::with_capacity(types.all().len());
    for ty in types.all() {
        alignments.push(natural_alignment(types, ty, |part| *alignments.get(part.index())?));
    }
    alignments.iter().map(Option::is_some).collect()
}

/// SPIR-V has no offsets for OpenCL: the driver aligns each scalar and vector to its size.
fn natural_alignment(types: &Types<'_>, ty: Type, of_part: impl Fn(Type) -> Option<u64>) -> Option<u64> {
    let size = types.size(ty);
    match types[ty] {
        TypeKind::Int(8 | 16 | 32 | 64) | TypeKind::Float(Float::Half | Float::Single | Float::Double) => {
            (size == types.store_size(ty)).then_some(size)
        }
        TypeKind::Pointer { .. } => Some(size),
        TypeKind::Target { .. } => types.handle(ty).map(|_| size),
        TypeKind::Vector { element, lanes: lanes @ (2 | 3 | 4 | 8 | 16) } if !types.has_pointer(element) => {
            Some(of_part(element)? * u64::from(lanes.next_power_of_two())).filter(|&natural| natural == size)
        }
        TypeKind::Array { element, length: 1.. } if size > 0 => of_part(element),
        TypeKind::Struct(body) if !body.opaque => {
            let mut end = 0u64;
            let mut alignment = 1;
            for field in body.fields.iter().map(|&field| &types[field]) {
                let needed = of_part(field.ty).map(|natural| if body.packed { 1 } else { natural })?;
                (end.checked_next_multiple_of(needed)? == field.offset).then_some(())?;
                end = field.offset.checked_add(types.size(field.ty))?;
                alignment = alignment.max(needed);
            }
            (end.checked_next_multiple_of(alignment)? == size).then_some(alignment)
        }
        _ => None,
    }
}
