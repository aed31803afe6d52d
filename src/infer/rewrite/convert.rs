//! Gets a value as the type that one of its uses needs.
//!
//! A conversion has no effect, so each is made once, just behind the definition, and serves every use.

use super::Rewriter;
use crate::diagnostic::{Code, Fault, Result, SUBJECT};
use crate::ir::{Cast, Flags, Member, Op, Type, TypeKind, Value};

impl<'a> Rewriter<'_, '_, 'a> {
    #[inline]
    pub(super) fn convert(&mut self, value: Value, wanted: Type) -> Result<Value> {
        if self.module.ty(value) == wanted && !self.is_untyped_constant(value) {
            return Ok(value);
        }
        self.convert_anew(value, wanted)
    }

    /// Whether `value` is a constant of the input that may have pointers in it.
    #[inline]
    fn is_untyped_constant(&self, value: Value) -> bool {
        let data = &self.module[value];
        let is_leaf = matches!(data.op, Op::Bits(_) | Op::Data(_) | Op::Global(_) | Op::Function(_));
        let may_hide_pointers = self.function.is_none() || self.module.types.has_pointer(data.ty);
        data.is_constant && !is_leaf && may_hide_pointers && value < self.first_new
    }

    /// `pointer` as the address of a `pointee`.
    pub(super) fn point_at(&mut self, pointer: Value, pointee: Type) -> Result<Value> {
        let ty = self.module.ty(pointer);
        if self.module.types.pointee(ty) == Some(pointee) {
            return Ok(pointer);
        }
        let space = self.module.types.space(ty).ok_or_else(|| self.no_cast(pointer))?;
        let wanted = self.module.types.pointer_to(space, pointee);
        self.convert(pointer, wanted)
    }

    /// `value` as any type at all. Only a constant may still have an opaque one.
    pub(super) fn typed(&mut self, value: Value) -> Result<Value> {
        let ty = self.module.ty(value);
        let var = self.var(value);
        let ty = self.pointees.complete(&mut self.module.types, ty, var);
        self.convert(value, ty)
    }

    fn convert_anew(&mut self, value: Value, wanted: Type) -> Result<Value> {
        let key = (value, wanted);
        if let Some(&known) = self.converted.get(&key) {
            return Ok(known);
        }
        let converted = match self.module.op(value) {
            op @ (Op::Zero | Op::Undef | Op::Poison) => return Ok(self.module.constant(wanted, op)),
            // Aggregates may nest deeply, and the frame of the general case is large.
            Op::Composite(members) if self.is_untyped_constant(value) => {
                let op = self.composite(members, wanted)?;
                self.module.constant(wanted, op)
            }
            op if self.is_untyped_constant(value) => match self.operands_for(value, op, wanted)? {
                Op::Replaced(same) => same,
                op => self.module.constant(wanted, op),
            },
            _ => self.reinterpret(value, wanted)?,
        };
        self.converted.insert(key, converted);
        Ok(converted)
    }

    /// The members of an aggregate of type `ty`, each as the type of its place.
    pub(super) fn composite(&mut self, members: &[Value], ty: Type) -> Result<Op<'a>> {
        let converted = self.module.arena.alloc_slice_copy(members);
        for (position, value) in (0..).zip(converted.iter_mut()) {
            if let Some((_, wanted, _)) = self.module.types.member(ty, position) {
                *value = self.convert(*value, wanted)?;
            }
        }
        Ok(Op::Composite(converted))
    }

    fn reinterpret(&mut self, value: Value, wanted: Type) -> Result<Value> {
        let types = &self.module.types;
        let ty = self.module.ty(value);
        let op = match (types[ty], types[wanted]) {
            _ if ty == wanted => return Ok(value),
            (TypeKind::Pointer { pointee: Some(outer), .. }, TypeKind::Pointer { pointee: Some(inner), .. }) => {
                self.first_member(value, outer, inner).unwrap_or(Op::Cast { op: Cast::Bitcast, value })
            }
            (TypeKind::Array { element, length }, TypeKind::Array { .. }) => {
                let mut elements = Vec::new();
                for position in 0..length as u32 {
                    let member = Member::Element(position);
                    elements.push(self.derive(value, element, Op::Extract { aggregate: value, member }));
                }
                match self.composite(&elements, wanted)? {
                    // LLVM spells only a constant in one piece.
                    Op::Composite(members) if self.function.is_some() => {
                        let empty = self.module.undef(wanted);
                        return Ok((0..).zip(members).fold(empty, |aggregate, (position, &element)| {
                            self.derive(
                                value,
                                wanted,
                                Op::Insert { aggregate, member: Member::Element(position), value: element },
                            )
                        }));
                    }
                    op => op,
                }
            }
            _ => return Err(self.no_cast(value)),
        };
        let derived = self.derive(value, wanted, op);
        if matches!(op, Op::Chain { .. }) && !self.module[derived].is_constant {
            self.module[derived].flags = Flags::IN_BOUNDS;
        }
        Ok(derived)
    }

    /// A new value that depends on `source` alone: a constant in an initializer, or else an instruction.
    pub(super) fn derive(&mut self, source: Value, ty: Type, op: Op<'a>) -> Value {
        if self.function.is_none() {
            return self.module.constant(ty, op);
        }
        let derived = self.module.add_value(ty, op, self.module[source].place);
        self.additions.add_after(source, derived);
        derived
    }

    /// A new value that `inst` is computed from, and that goes just ahead of it.
    pub(super) fn prepare(&mut self, inst: Value, ty: Type, op: Op<'a>) -> Value {
        if self.function.is_none() {
            return self.module.constant(ty, op);
        }
        let prepared = self.module.add_value(ty, op, self.module[inst].place);
        self.additions.add_before(inst, prepared);
        prepared
    }

    /// For a value that the rules have let through, and that has a type from which no cast leads to the one needed.
    pub(super) fn no_cast(&self, value: Value) -> Fault {
        let ty = crate::ir::print::ty(&self.module.types, self.module.ty(value));
        let message = format!("{SUBJECT} has type `{ty}`, which cannot be cast to what a use of it needs");
        Fault::new(Code::UnsupportedType, message)
            .at(self.module[value].place)
            .help("give images, samplers and events their `target(\"spirv.*\")` types")
    }
}
