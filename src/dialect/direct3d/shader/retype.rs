//! Replaces some types by others of the same size, wherever they stand.

use cranelift_entity::SecondaryMap;

use crate::diagnostic::Result;
use crate::ir::{Edit, Member, Module, Offset, Op, Type, TypeKind, Types, Value};

/// What each type becomes, if it changes.
pub struct Retyped(SecondaryMap<Type, Option<Type>>);

impl Retyped {
    /// `leaf` answers for the types that are no aggregates.
    pub fn new(types: &mut Types<'_>, leaf: impl Fn(&mut Types<'_>, Type) -> Option<Type>) -> Self {
        let mut retyped = Self(SecondaryMap::new());
        for ty in types.all() {
            retyped.0[ty] = match types[ty] {
                TypeKind::Array { element, length } => retyped.0[element].map(|element| types.array(element, length)),
                TypeKind::Struct(body) => {
                    body.fields.iter().any(|&field| retyped.0[types[field].ty].is_some()).then(|| {
                        let placed: Vec<_> =
                            body.fields.iter().map(|&f| (retyped.ty(types[f].ty), types[f].offset)).collect();
                        types.struct_at_offsets(body.name, &placed, body.packed, types.size(ty), types.align(ty))
                    })
                }
                _ => leaf(types, ty),
            };
        }
        retyped
    }

    pub fn ty(&self, ty: Type) -> Type {
        self.0[ty].unwrap_or(ty)
    }

    /// Leaves signatures as they are.
    pub fn apply(&self, module: &mut Module<'_>) -> Result<()> {
        for global in module.live_globals() {
            module[global].content = self.ty(module[global].content);
            module[global].initializer = module[global].initializer.map(|value| self.constant(module, value));
        }
        module.edit_all(|b, inst| {
            b[inst].ty = self.ty(b.ty(inst));
            b[inst].op = match b.op(inst).map_operands(b.arena, |operand| self.constant(b, operand)) {
                Op::Alloca { ty, count, align } => Op::Alloca { ty: self.ty(ty), count, align },
                Op::Extract { aggregate, member } => Op::Extract { aggregate, member: self.member(&b.types, member) },
                Op::Insert { aggregate, member, value } => {
                    Op::Insert { aggregate, member: self.member(&b.types, member), value }
                }
                Op::Address { base, offset } if self.0[offset.source].is_some() => {
                    let [source, target] = [offset.source, offset.target].map(|ty| self.ty(ty));
                    Op::Address { base, offset: b.arena.alloc(Offset { source, target, ..*offset }) }
                }
                op => op,
            };
            Ok(Edit::Keep)
        })
    }

    fn member(&self, types: &Types<'_>, member: Member) -> Member {
        let Member::Field(field) = member else { return member };
        Member::Field(types.fields_of(self.ty(types[field].owner))[types.position(field) as usize])
    }

    /// Any other value as it is. This recurses on the nesting of constants, which the readers limit.
    fn constant(&self, module: &mut Module<'_>, value: Value) -> Value {
        let Some(ty) = self.0[module.ty(value)].filter(|_| module[value].is_constant) else { return value };
        // Halves are the only numbers that change.
        let widen = |bits: u16| f32::from(half::f16::from_bits(bits)).to_bits();
        let op = match module.op(value) {
            Op::Bits(bits) => Op::Bits(widen(bits as u16).into()),
            Op::Data(bytes) => {
                let words = Vec::from_iter(
                    bytes.as_chunks().0.iter().map(|&bytes| widen(u16::from_le_bytes(bytes)).to_le_bytes()),
                );
                Op::Data(module.arena.alloc_slice_copy(words.as_flattened()))
            }
            op => op.map_operands(module.arena, |member| self.constant(module, member)),
        };
        module.constant(ty, op)
    }
}
