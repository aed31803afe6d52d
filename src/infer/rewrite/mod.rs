//! Gives every pointer the type that the solver chose, and casts where a use disagrees.
//!
//! Takes a module with opaque pointers and returns one with typed pointers and [`Op::Chain`]s, under
//! the same ids. What it builds goes into a fresh arena. It chooses no type: once each value has its
//! own, every cast and every step of an address follows.

mod additions;
mod address;
mod as_written;
mod convert;
mod portable;
mod types;

use std::mem;

use cranelift_entity::EntityRef;

use self::additions::Additions;
use self::portable::Portable;
pub use self::types::Pointees;
use self::types::announceable;
use super::solve::{Goal, Solution};
use crate::datalog::var::Var;
use crate::diagnostic::Result;
use crate::ir::{Call, Cast, Function, Map, Member, Module, Op, Operand, Spirv, Step, Type, TypeKind, Value};

struct Rewriter<'m, 's, 'a> {
    module: &'m mut Module<'a>,
    solution: &'s Solution,
    pointees: Pointees<'s>,
    /// `None` in an initializer.
    function: Option<Function>,
    /// Values from this one on are the rewrite's own.
    first_new: Value,
    converted: Map<(Value, Type), Value>,
    /// The steps of each constant offset that needs no cast, by the types of its base and its result.
    chains: Map<(Type, i64, Type), &'a [Step]>,
    additions: Additions,
    /// Only where the output leaves its data layout to its reader.
    portable: Option<Portable>,
}

/// Types only fields, globals and signatures, which leaves bodies and initializers invalid.
pub fn type_symbols(module: &mut Module<'_>, solution: &Solution) {
    Rewriter::new(module, solution).type_symbols();
}

pub fn rewrite(module: &mut Module<'_>, solution: &Solution) -> Result<()> {
    let mut rewriter = Rewriter::new(module, solution);
    rewriter.type_symbols();
    for global in rewriter.module.live_globals() {
        if let Some(initializer) = rewriter.module[global].initializer {
            let ty = rewriter.initializer_type(global);
            rewriter.module[global].initializer = Some(rewriter.convert(initializer, ty)?);
        }
    }
    rewriter.module.definitions().into_iter().try_for_each(|function| rewriter.body(function))?;
    Ok(())
}

impl<'m, 's, 'a> Rewriter<'m, 's, 'a> {
    fn new(module: &'m mut Module<'a>, solution: &'s Solution) -> Self {
        Self {
            first_new: module.values.next_key(),
            portable: (solution.goal == Goal::AsWritten && module.types.layout.is_open).then(Portable::default),
            module,
            solution,
            pointees: Pointees::new(solution),
            function: None,
            converted: Map::default(),
            chains: Map::default(),
            additions: Additions::default(),
        }
    }
    fn var(&self, value: Value) -> Option<Var> {
        self.solution.variables.value(value)
    }

    fn can_spell(&self, ty: Type) -> bool {
        let types = &self.module.types;
        self.solution.spellable.get(ty.index()) == Some(&true) && !types.is_pointer(types.decay(ty))
    }

    fn type_value(&mut self, value: Value) {
        let var = self.var(value);
        self.module[value].ty = self.pointees.complete(&mut self.module.types, self.module.values[value].ty, var);
    }

    /// Types an address that cannot be anything but that of its object, and returns the object's type.
    fn type_object(&mut self, address: Value, content: Type) -> Type {
        let var = self.var(address);
        let content = self.pointees.content(&mut self.module.types, content, var);
        if let Some(space) = self.module.types.space(self.module.ty(address)) {
            self.module[address].ty = self.module.types.pointer_to(space, content);
        }
        content
    }

    fn type_symbols(&mut self) {
        for field in self.module.types.fields.keys().collect::<Vec<_>>() {
            let types = &mut self.module.types;
            let var = self.solution.variables.field(field);
            let ty = self.pointees.complete(types, types[field].ty, var);
            types.fields[field].ty = if self.solution.goal == Goal::Device { announceable(types, ty) } else { ty };
        }
        for global in self.module.live_globals() {
            self.module[global].content = self.type_object(self.module[global].address, self.module[global].content);
        }
        for function in self.module.live_functions() {
            let params = self.module[function].params;
            let address = self.module[function].address;
            let TypeKind::Function { result, variadic, .. } = self.module.types[self.module[function].signature] else {
                continue;
            };
            params.iter().for_each(|&param| self.type_value(param));
            let params: Vec<Type> = params.iter().map(|&param| self.module.ty(param)).collect();
            let result =
                self.pointees.complete(&mut self.module.types, result, self.solution.variables.result(function));
            let signature = self.module.types.function(result, &params, variadic);
            self.module[function].signature = self.type_object(address, signature);
        }
    }

    fn body(&mut self, function: Function) -> Result<()> {
        self.function = Some(function);
        self.converted = Map::default();
        // An operand that is typed further on looks wrong until then, so this misses nothing but an `invoke`'s new type.
        let mut insts = Vec::new();
        for position in 0..self.module[function].blocks.len() {
            let block = self.module[function].blocks[position];
            let own = mem::take(&mut self.module[block].insts);
            for &inst in &own {
                match self.module[inst].op {
                    Op::Alloca { ty, count, align } => {
                        self.module[inst].op = Op::Alloca { ty: self.type_object(inst, ty), count, align };
                    }
                    _ if self.module.types.has_pointer(self.module.ty(inst)) => self.type_value(inst),
                    _ => {}
                }
                if self.solution.goal == Goal::AsWritten || self.needs_rewriting(inst) {
                    insts.push(inst);
                }
            }
            self.module[block].insts = own;
        }
        if self.solution.goal == Goal::AsWritten {
            insts.iter().for_each(|&inst| self.type_invoke(inst));
        }
        let mut replaced = Vec::new();
        for &inst in &insts {
            if self.needs_rewriting(inst) {
                match self.operands_for(inst, self.module.op(inst), self.module.ty(inst))? {
                    Op::Replaced(same) => replaced.push((inst, same)),
                    op => self.module[inst].op = op,
                }
            }
        }
        replaced.iter().for_each(|&(inst, same)| self.module.replace(inst, same));
        if !(replaced.is_empty() && self.additions.is_empty()) {
            mem::take(&mut self.additions).place(self.module, function);
        }
        if !replaced.is_empty() {
            self.module.update_uses(function);
        }
        Ok(())
    }

    /// Whether `inst` may have an operand of the wrong type. Most accesses are right as they are.
    #[inline(always)]
    fn needs_rewriting(&self, inst: Value) -> bool {
        let module = &*self.module;
        let types = &self.module.types;
        let is_exact = |pointer, ty| types.pointee(module.ty(pointer)) == Some(ty) && !types.has_pointer(ty);
        match module[inst].op {
            Op::Binary { .. } | Op::Jump(_) | Op::Branch { .. } => false,
            Op::Load { pointer, .. } => !is_exact(pointer, module.ty(inst)),
            Op::Store { pointer, value, .. } => !is_exact(pointer, module.ty(value)),
            Op::Call(call) if self.solution.goal == Goal::Device => {
                types.has_pointer(call.signature) || types.has_handle(call.signature)
            }
            Op::Address { .. } | Op::Cast { .. } | Op::Call(_) | Op::Return(_) => true,
            op => {
                let refers = |value| types.has_pointer(module.ty(value)) || types.has_handle(module.ty(value));
                let mut found = refers(inst);
                op.for_each_operand(|operand| found |= refers(operand));
                found
            }
        }
    }

    /// `op` with operands such that its result is a `ty`, or `Op::Replaced` if another value already is that.
    fn operands_for(&mut self, inst: Value, op: Op<'a>, ty: Type) -> Result<Op<'a>> {
        if self.solution.goal == Goal::AsWritten
            && let Some(op) = self.as_written(inst, op, ty)?
        {
            return Ok(op);
        }
        let arena = self.module.arena;
        Ok(match op {
            Op::Address { base, offset } => self.address(inst, base, offset, ty)?,
            Op::Load { pointer, access } => {
                let (pointer, kept) = self.accessed_as(pointer, ty)?;
                self.result_as(inst, Op::Load { pointer, access }, kept, ty)?
            }
            Op::Store { pointer, value, access } => {
                let typed = self.typed(value)?;
                let (pointer, kept) = self.accessed_as(pointer, self.module.ty(typed))?;
                Op::Store { pointer, value: self.convert(value, kept)?, access }
            }
            Op::Phi(arms) => {
                let arms = arena.alloc_slice_copy(arms);
                for arm in arms.iter_mut() {
                    arm.1 = self.convert(arm.1, ty)?;
                }
                Op::Phi(arms)
            }
            Op::Select { condition, then, otherwise } => {
                let condition = self.typed(condition)?;
                Op::Select { condition, then: self.convert(then, ty)?, otherwise: self.convert(otherwise, ty)? }
            }
            Op::Freeze(value) => Op::Freeze(self.convert(value, ty)?),
            // A handle that arrived as a pointer is in no address space.
            Op::Cast { op: Cast::AddrSpace, value } if self.module.types.has_handle(ty) => {
                Op::Replaced(self.convert(value, ty)?)
            }
            Op::Cast { op: Cast::AddrSpace, value } => {
                Op::Cast { op: Cast::AddrSpace, value: self.point_alike(value, ty)? }
            }
            Op::Cast { op: Cast::Bitcast, value }
                if self.is_reference(ty) && self.is_reference(self.module.ty(value)) =>
            {
                Op::Replaced(self.convert(value, ty)?)
            }
            Op::Composite(members) => self.composite(members, ty)?,
            Op::Extract { aggregate, member } => {
                let aggregate = self.typed(aggregate)?;
                let kept = self.member_type(self.module.ty(aggregate), member);
                self.result_as(inst, Op::Extract { aggregate, member }, kept, ty)?
            }
            Op::Insert { aggregate, member, value } => {
                let value = self.convert(value, self.member_type(ty, member))?;
                Op::Insert { aggregate: self.convert(aggregate, ty)?, member, value }
            }
            Op::Return(Some(value)) => {
                let result = self.function.map_or(ty, |it| self.module.types.signature(self.module[it].signature).0);
                Op::Return(Some(self.convert(value, result)?))
            }
            Op::Call(call) => {
                let call = self.call(call)?;
                self.result_as(inst, Op::Call(arena.alloc(call)), self.module.types.signature(call.signature).0, ty)?
            }
            Op::Spirv(spirv) => self.spirv(spirv, ty)?,
            _ => {
                let mut outcome = Ok(());
                let op = op.map_operands(arena, |operand| {
                    self.typed(operand).unwrap_or_else(|fault| {
                        outcome = Err(fault);
                        operand
                    })
                });
                outcome.map(|()| op)?
            }
        })
    }

    fn is_reference(&self, ty: Type) -> bool {
        matches!(self.module.types[ty], TypeKind::Pointer { .. } | TypeKind::Target { .. })
    }

    fn member_type(&self, whole: Type, member: Member) -> Type {
        let types = &self.module.types;
        types.member(whole, types.member_position(member)).map_or(Type::VOID, |found| found.1)
    }

    /// `pointer` with the pointee of the pointer type `model`.
    fn point_alike(&mut self, pointer: Value, model: Type) -> Result<Value> {
        match self.module.types.pointee(model) {
            Some(pointee) => self.point_at(pointer, pointee),
            None => self.typed(pointer),
        }
    }

    /// The address for an access of a `ty`, and the type that is kept there, which may be another pointer.
    fn accessed_as(&mut self, pointer: Value, ty: Type) -> Result<(Value, Type)> {
        let types = &self.module.types;
        let is_like = |&kept: &Type| types.is_pointer(kept) && types.space(kept) == types.space(ty);
        let pointee = types.pointee(self.module.ty(pointer)).filter(|_| types.is_pointer(ty));
        let kept = pointee.and_then(|pointee| types.nest(pointee).find(is_like)).unwrap_or(ty);
        Ok((self.point_at(pointer, kept)?, kept))
    }

    /// `op`, whose own result is a `natural`, as the operation of `inst`, which is a `ty`.
    fn result_as(&mut self, inst: Value, op: Op<'a>, natural: Type, ty: Type) -> Result<Op<'a>> {
        if natural == ty {
            return Ok(op);
        }
        let value = self.prepare(inst, natural, op);
        self.module[value].flags = self.module[inst].flags;
        Ok(Op::Replaced(self.convert(value, ty)?))
    }

    fn call(&mut self, call: &Call<'a>) -> Result<Call<'a>> {
        let signature = self.module.as_function(call.callee).map_or(call.signature, |it| self.module[it].signature);
        let params = self.module.types.signature(signature).1;
        let args = self.module.arena.alloc_slice_copy(call.args);
        for (position, arg) in args.iter_mut().enumerate() {
            *arg = match params.get(position) {
                Some(&wanted) => self.convert(*arg, wanted)?,
                None => self.typed(*arg)?,
            };
        }
        Ok(Call { args, signature, ..*call })
    }

    fn spirv(&mut self, spirv: &Spirv<'a>, ty: Type) -> Result<Op<'a>> {
        let operands = self.module.arena.alloc_slice_copy(spirv.operands);
        for operand in operands.iter_mut() {
            match operand {
                Operand::Pointer { pointer, pointee } => {
                    *pointee = self.pointees.complete(&mut self.module.types, *pointee, None);
                    *pointer = self.point_at(*pointer, *pointee)?;
                }
                Operand::Value(value) if self.module.types.is_pointer(self.module.ty(*value)) => {
                    *value = self.point_alike(*value, ty)?;
                }
                _ => {}
            }
        }
        Ok(Op::Spirv(self.module.arena.alloc(Spirv { operands, ..*spirv })))
    }
}
