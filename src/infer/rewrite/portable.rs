//! Which types may spell an offset in a module that leaves its data layout open.
//!
//! LLVM's default aligns `i64` to four bytes, and whoever compiles such a module puts in a layout that aligns it to
//! eight. So a byte offset and a field that meet under one layout may part under the other.

use crate::ir::{Map, Type, TypeKind, Types};

#[derive(Default)]
pub struct Portable(Map<Type, Option<u64>>);

impl Portable {
    /// Whether `ty` has the same size and offsets however strictly integers are aligned.
    pub fn has(&mut self, types: &Types<'_>, ty: Type) -> bool {
        self.strictest_align(types, ty).is_some()
    }

    fn strictest_align(&mut self, types: &Types<'_>, ty: Type) -> Option<u64> {
        if let Some(&known) = self.0.get(&ty) {
            return known;
        }
        let align = match types[ty] {
            TypeKind::Int(_) => Some(types.size(ty).next_power_of_two().min(16)),
            TypeKind::Array { element, .. } => self.strictest_align(types, element),
            TypeKind::Struct(body) => types.members(ty).try_fold(1, |widest, (member, offset)| {
                let align = self.strictest_align(types, member)?;
                let align = if body.packed { 1 } else { align };
                offset.is_multiple_of(align).then_some(align.max(widest))
            }),
            _ => Some(types.align(ty).into()),
        };
        *self.0.entry(ty).or_insert(align.filter(|&align| types.size(ty).is_multiple_of(align)))
    }
}
