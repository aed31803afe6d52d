//! What the rewrite does only for a module that has not been lowered, on its way to typed LLVM.
//!
//! Such a module still has calls through pointers, atomics, aliases and vectors of pointers. LLVM
//! also wants both sides of a comparison alike, and each name of the input must stay.

use super::Rewriter;
use crate::diagnostic::Result;
use crate::ir::{Call, Cast, CompareExchange, Global, GlobalKind, Host, Op, Type, TypeKind, Value};

/// The attributes that state the pointee of a parameter.
const TYPED_ATTRIBUTES: [&str; 6] = ["byval", "byref", "sret", "inalloca", "preallocated", "elementtype"];

impl<'a> Rewriter<'_, '_, 'a> {
    /// The type that a global's initializer must have.
    pub(super) fn initializer_type(&mut self, global: Global) -> Type {
        let data = &self.module.globals[global];
        let types = &mut self.module.types;
        let address = self.module.values[data.address].ty;
        match data.kind {
            GlobalKind::Variable | GlobalKind::Constant => data.content,
            GlobalKind::Alias => address,
            GlobalKind::IndirectFunction => {
                let resolver = types.function(address, &[], false);
                types.pointer_to(types.layout.program_space, resolver)
            }
        }
    }

    /// Gives an `invoke` the type that its callee returns, because no cast can follow it in its block.
    pub(super) fn type_invoke(&mut self, inst: Value) {
        if let Op::Host(Host { call: Some(call), .. }) = self.module.op(inst)
            && let Some(signature) = self.own_signature(call)
        {
            self.module[inst].ty = self.module.types.signature(signature).0;
        }
    }

    /// As [`Self::operands_for`], or `None` if that does what is needed.
    pub(super) fn as_written(&mut self, inst: Value, op: Op<'a>, ty: Type) -> Result<Option<Op<'a>>> {
        let arena = self.module.arena;
        Ok(Some(match op {
            Op::Address { base, offset } if offset.bytes == 0 && offset.terms.is_empty() && self.function.is_some() => {
                let base = self.typed(base)?;
                self.same_address(base, ty)
            }
            Op::Compare { predicate, left, right } if self.module.types.is_pointer(self.module.ty(left)) => {
                let model = self.typed(if self.module[left].is_constant { right } else { left })?;
                let ty = self.module.ty(model);
                Op::Compare { predicate, left: self.convert(left, ty)?, right: self.convert(right, ty)? }
            }
            Op::AtomicRmw { op, pointer, value, access } => {
                Op::AtomicRmw { op, pointer: self.point_at(pointer, self.module.ty(value))?, value, access }
            }
            Op::CompareExchange(swap) => {
                let kept = self.module.types.member(ty, 0).map_or(Type::VOID, |old| old.1);
                let expected = self.convert(swap.expected, kept)?;
                let desired = self.convert(swap.desired, kept)?;
                let pointer = self.point_at(swap.pointer, kept)?;
                Op::CompareExchange(arena.alloc(CompareExchange { pointer, expected, desired, ..*swap }))
            }
            Op::ExtractLane { vector, lane } => {
                let vector = self.typed(vector)?;
                let natural = self.module.types.scalar(self.module.ty(vector));
                self.result_as(inst, Op::ExtractLane { vector, lane }, natural, ty)?
            }
            Op::InsertLane { vector, lane, value } => {
                let value = self.convert(value, self.module.types.scalar(ty))?;
                Op::InsertLane { vector: self.convert(vector, ty)?, lane, value }
            }
            Op::Call(call) => {
                let result = self.own_signature(call).map_or(ty, |own| self.module.types.signature(own).0);
                let call = self.any_call(call, result)?;
                self.result_as(inst, Op::Call(arena.alloc(call)), result, ty)?
            }
            Op::Host(host @ Host { call: Some(call), .. }) => {
                Op::Host(arena.alloc(Host { call: Some(self.any_call(call, ty)?), ..*host }))
            }
            Op::Host(Host { keyword: "blockaddress", .. }) => op,
            _ => return Ok(None),
        }))
    }

    /// An instruction whose result is the address `base` itself, as a `ty`.
    fn same_address(&mut self, base: Value, ty: Type) -> Op<'a> {
        let types = &self.module.types;
        let sides =
            types.pointee(self.module.ty(base)).zip(types.pointee(ty)).filter(|&(from, _)| types.size(from) > 0);
        let chain = sides.and_then(|(outer, inner)| self.first_member(base, outer, inner));
        chain.unwrap_or(Op::Cast { op: Cast::Bitcast, value: base })
    }

    /// The function type that the callee points at, if it is the call's but for pointees.
    fn own_signature(&self, call: &Call<'_>) -> Option<Type> {
        let types = &self.module.types;
        types.pointee(self.module.ty(call.callee)).filter(|&own| self.are_alike(own, call.signature))
    }

    /// Whether two types differ in nothing but pointees.
    fn are_alike(&self, a: Type, b: Type) -> bool {
        let types = &self.module.types;
        match (types[a], types[b]) {
            (TypeKind::Pointer { space, .. }, TypeKind::Pointer { space: other, .. }) => space == other,
            (TypeKind::Array { element, .. }, TypeKind::Array { element: other, .. })
            | (TypeKind::Vector { element, .. }, TypeKind::Vector { element: other, .. }) => {
                types.member_count(a) == types.member_count(b) && self.are_alike(element, other)
            }
            (
                TypeKind::Function { result, params, variadic },
                TypeKind::Function { result: other, params: others, variadic: same },
            ) => {
                variadic == same
                    && params.len() == others.len()
                    && params.iter().zip(others).chain([(&result, &other)]).all(|(&a, &b)| self.are_alike(a, b))
            }
            _ => a == b,
        }
    }

    /// A call that gives a `result`. The callee is cast where its own type will not do.
    fn any_call(&mut self, call: &Call<'a>, result: Type) -> Result<Call<'a>> {
        let own = self.own_signature(call).map_or(&[][..], |own| self.module.types.signature(own).1);
        let args = self.module.arena.alloc_slice_copy(call.args);
        for (position, arg) in args.iter_mut().enumerate() {
            let stated = TYPED_ATTRIBUTES.iter().find_map(|name| call.attributes.param(position).ty(name));
            let suits = |this: &Self, ty| {
                stated.is_none_or(|stated| this.module.types.pointee(ty).is_some_and(|to| this.are_alike(to, stated)))
            };
            *arg = match own.get(position).filter(|&&wanted| suits(self, wanted)) {
                Some(&wanted) => self.convert(*arg, wanted)?,
                None => self.typed(*arg)?,
            };
            if let Some(stated) = stated.filter(|_| !suits(self, self.module.ty(*arg))) {
                let stated = self.pointees.complete(&mut self.module.types, stated, None);
                *arg = self.point_at(*arg, stated)?;
            }
        }
        let TypeKind::Function { params, variadic, .. } = self.module.types[call.signature] else { return Ok(*call) };
        let params: Vec<Type> = args.iter().take(params.len()).map(|&arg| self.module.ty(arg)).collect();
        let signature = self.module.types.function(result, &params, variadic);
        let is_assembly = matches!(self.module.op(call.callee), Op::Assembly(_));
        let callee = if is_assembly { call.callee } else { self.point_at(call.callee, signature)? };
        Ok(Call { callee, args, signature, ..*call })
    }
}
