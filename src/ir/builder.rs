//! Appends instructions to a block, and folds integer constants on the way.

use std::ops::{Deref, DerefMut};

use super::{
    Access, Binary, Block, Call, Cast, Flags, Function, Module, Offset, Op, Opcode, Operand, Place, Predicate, Shuffle,
    Spirv, Term, Type, TypeKind, Value,
};

/// A cursor at the end of a block. It dereferences to the module, for types and constants.
pub struct Builder<'m, 'a> {
    pub module: &'m mut Module<'a>,
    pub function: Function,
    pub block: Block,
    /// Given to each new instruction.
    pub place: Place,
}

impl<'a> Deref for Builder<'_, 'a> {
    type Target = Module<'a>;

    #[inline]
    fn deref(&self) -> &Module<'a> {
        self.module
    }
}

impl<'a> DerefMut for Builder<'_, 'a> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Module<'a> {
        self.module
    }
}

/// Makes one method per integer operation that lowerings use all the time.
macro_rules! binary_shorthands {
    ($($name:ident $op:ident),*) => {$(
        pub fn $name(&mut self, left: impl Argument, right: impl Argument) -> Value {
            let (left, right) = self.pair(left, right);
            self.binary(Binary::$op, left, right)
        }
    )*};
}

/// A value, or an integer that takes the type of the value beside it.
pub trait Argument: Copy {
    fn value(self) -> Result<Value, i64>;
}

impl Argument for Value {
    fn value(self) -> Result<Value, i64> {
        Ok(self)
    }
}

impl Argument for i64 {
    fn value(self) -> Result<Value, i64> {
        Err(self)
    }
}

impl<'m, 'a> Builder<'m, 'a> {
    /// Starts the body of a function that has none.
    pub fn new(module: &'m mut Module<'a>, function: Function, place: Place) -> Self {
        let block = module.add_block();
        module[function].blocks.push(block);
        Self { module, function, block, place }
    }

    /// Puts `block` next in the function's order and goes on there.
    pub fn enter(&mut self, block: Block) {
        self.module[self.function].blocks.push(block);
        self.block = block;
    }

    /// Appends an instruction as it is.
    #[inline]
    pub fn push(&mut self, ty: Type, op: Op<'a>) -> Value {
        let value = self.module.add_value(ty, op, self.place);
        self.module[self.block].insts.push(value);
        value
    }

    /// Appends an instruction without a result.
    pub fn effect(&mut self, op: Op<'a>) {
        self.push(Type::VOID, op);
    }

    pub fn push_flagged(&mut self, ty: Type, op: Op<'a>, flags: Flags) -> Value {
        let value = self.push(ty, op);
        self.module[value].flags = flags;
        value
    }

    fn pair(&mut self, left: impl Argument, right: impl Argument) -> (Value, Value) {
        let left = left.value();
        let right = right.value();
        let ty = left.or(right).map_or(Type::I32, |value| self.ty(value));
        (left.unwrap_or_else(|int| self.int(ty, int)), right.unwrap_or_else(|int| self.int(ty, int)))
    }

    binary_shorthands!(add Add, sub Sub, mul Mul, udiv UDiv, urem URem, and And, or Or, xor Xor, shl Shl, lshr LShr, ashr AShr);

    pub fn binary(&mut self, op: Binary, left: Value, right: Value) -> Value {
        self.fold(op, left, right).unwrap_or_else(|| self.push(self.ty(left), Op::Binary { op, left, right }))
    }

    fn fold(&mut self, op: Binary, left: Value, right: Value) -> Option<Value> {
        use Binary::{AShr, Add, And, LShr, Mul, Or, Shl, Sub, UDiv, URem, Xor};
        let bits = match (op, self.as_bits(left), self.as_bits(right)) {
            (Add | Sub | Or | Xor | Shl | LShr | AShr, _, Some(0)) | (Mul | UDiv, _, Some(1)) => return Some(left),
            (Add | Or | Xor, Some(0), _) | (Mul, Some(1), _) => return Some(right),
            (Mul | And, Some(0), _) | (Mul | And, _, Some(0)) | (URem, _, Some(1)) => 0,
            (Add, Some(a), Some(b)) => a.wrapping_add(b),
            (Sub, Some(a), Some(b)) => a.wrapping_sub(b),
            (Mul, Some(a), Some(b)) => a.wrapping_mul(b),
            (UDiv, Some(a), Some(b)) => a.checked_div(b)?,
            (URem, Some(a), Some(b)) => a.checked_rem(b)?,
            (And, Some(a), Some(b)) => a & b,
            (Or, Some(a), Some(b)) => a | b,
            (Xor, Some(a), Some(b)) => a ^ b,
            (Shl, Some(a), Some(b @ ..64)) => a << b,
            (LShr, Some(a), Some(b @ ..64)) => a >> b,
            (AShr, Some(_), Some(b @ ..64)) => (self.as_signed(left)? >> b) as u64,
            _ => return None,
        };
        Some(self.module.bits(self.module.ty(left), &[bits]))
    }

    pub fn compare(&mut self, predicate: Predicate, left: impl Argument, right: impl Argument) -> Value {
        let (left, right) = self.pair(left, right);
        let ty = self.module.types.like(self.module.ty(left), Type::BOOL);
        match (predicate, self.as_bits(left), self.as_bits(right)) {
            (Predicate::Eq, Some(a), Some(b)) => self.int(ty, (a == b).into()),
            (Predicate::Ne, Some(a), Some(b)) => self.int(ty, (a != b).into()),
            (Predicate::Ult, Some(a), Some(b)) => self.int(ty, (a < b).into()),
            _ => self.push(ty, Op::Compare { predicate, left, right }),
        }
    }

    pub fn select(&mut self, condition: Value, then: impl Argument, otherwise: impl Argument) -> Value {
        let (then, otherwise) = self.pair(then, otherwise);
        match self.as_bits(condition) {
            _ if then == otherwise => then,
            Some(0) => otherwise,
            Some(_) => then,
            None => self.push(self.ty(then), Op::Select { condition, then, otherwise }),
        }
    }

    /// A cast to the value's own type is the value.
    pub fn cast(&mut self, op: Cast, value: Value, ty: Type) -> Value {
        let is_number = matches!(self.types[ty], TypeKind::Int(_) | TypeKind::Float(_));
        match (op, self.as_bits(value), self.as_signed(value)) {
            _ if self.ty(value) == ty => value,
            (Cast::Trunc | Cast::ZExt | Cast::Bitcast, Some(bits), _) if is_number => self.bits(ty, &[bits]),
            (Cast::SExt, _, Some(int)) => self.int(ty, int),
            _ => self.push(ty, Op::Cast { op, value }),
        }
    }

    pub fn bitcast(&mut self, value: Value, ty: Type) -> Value {
        self.cast(Cast::Bitcast, value, ty)
    }

    /// Truncates or zero-extends an integer to `ty`.
    pub fn zext_or_trunc(&mut self, value: Value, ty: Type) -> Value {
        self.resize(Cast::ZExt, value, ty)
    }

    /// Truncates or sign-extends an integer to `ty`.
    pub fn sext_or_trunc(&mut self, value: Value, ty: Type) -> Value {
        self.resize(Cast::SExt, value, ty)
    }

    fn resize(&mut self, extend: Cast, value: Value, ty: Type) -> Value {
        let narrows = self.types.int_bits(ty) < self.types.int_bits(self.ty(value));
        self.cast(if narrows { Cast::Trunc } else { extend }, value, ty)
    }

    /// A struct, array or vector of `members`; a constant if they all are plain constants.
    pub fn composite(&mut self, ty: Type, members: &[Value]) -> Value {
        let op = Op::Composite(self.arena.alloc_slice_copy(members));
        let is_plain = |&member: &Value| {
            self[member].is_constant
                && !matches!(self.op(member), Op::Global(_) | Op::Function(_) | Op::SpecConstant { .. })
        };
        if members.iter().all(is_plain) { self.constant(ty, op) } else { self.push(ty, op) }
    }

    /// `scalar` in as many lanes as `shape` has.
    pub fn splat(&mut self, shape: Type, scalar: Value) -> Value {
        let Some(lanes) = self.types.lanes(shape) else { return scalar };
        let ty = self.module.types.vector(self.module.ty(scalar), lanes);
        self.composite(ty, &vec![scalar; lanes as usize])
    }

    /// The field, element or lane at `position`; undefined if there is none.
    pub fn extract(&mut self, whole: Value, position: u32) -> Value {
        let whole_type = self.ty(whole);
        if let Some(known) = self.known_member(whole, position) {
            return known;
        }
        match self.types.member(whole_type, position) {
            None => self.module.undef(self.module.types.scalar(whole_type)),
            Some((member, ty, _)) if self.types.is_aggregate(whole_type) => {
                self.push(ty, Op::Extract { aggregate: whole, member })
            }
            Some((_, ty, _)) => {
                let lane = self.word(position);
                self.push(ty, Op::ExtractLane { vector: whole, lane })
            }
        }
    }

    /// `whole` with another field, element or lane at `position`.
    pub fn insert(&mut self, whole: Value, position: u32, value: Value) -> Value {
        let ty = self.ty(whole);
        let op = match self.types.member(ty, position) {
            None => return whole,
            Some((member, ..)) if self.types.is_aggregate(ty) => Op::Insert { aggregate: whole, member, value },
            Some(_) => Op::InsertLane { vector: whole, lane: self.word(position), value },
        };
        self.push(ty, op)
    }

    /// Each lane of a vector, or the scalar alone.
    pub fn lanes_of(&mut self, value: Value) -> Vec<Value> {
        match self.types.lanes(self.ty(value)) {
            Some(lanes) => (0..lanes).map(|lane| self.extract(value, lane)).collect(),
            None => vec![value],
        }
    }

    pub fn shuffle(&mut self, left: Value, right: Value, mask: &[u32]) -> Value {
        let element = self.types.scalar(self.ty(left));
        let ty = self.types.vector(element, mask.len() as u32);
        let shuffle = Shuffle { left, right, mask: self.arena.alloc_slice_copy(mask) };
        self.push(ty, Op::Shuffle(self.arena.alloc(shuffle)))
    }

    /// The integer in which offsets from `pointer` are computed.
    pub fn index_type_of(&mut self, pointer: Value) -> Type {
        let space = self.types.space(self.ty(pointer));
        self.types.index_type(space.unwrap_or(super::Space::FUNCTION))
    }

    /// The address of a new variable of the work-group, with no first value.
    pub fn shared_variable(&mut self, name: &'static str, content: Type) -> Value {
        let global = self.add_global(super::Symbol::internal(name.into()), super::Space::WORKGROUP, content);
        self.module[global].initializer = Some(self.undef(content));
        self[global].address
    }

    pub fn load(&mut self, ty: Type, pointer: Value, access: Access) -> Value {
        self.push(ty, Op::Load { pointer, access })
    }

    pub fn store(&mut self, pointer: Value, value: Value, access: Access) {
        self.effect(Op::Store { pointer, value, access });
    }

    /// The address `bytes` past `base`.
    pub fn offset_by(&mut self, base: Value, bytes: i64) -> Value {
        if bytes == 0 {
            return base;
        }
        let offset = self.arena.alloc(Offset { bytes, terms: &[], source: Type::I8, target: Type::I8 });
        self.push(self.ty(base), Op::Address { base, offset })
    }

    /// The address of element `index`, which is signed, in an array of `element` at `base`.
    pub fn element_address(&mut self, base: Value, element: Type, index: Value) -> Value {
        let scale = self.types.size(element) as i64;
        let (bytes, terms): (_, &[Term]) = match self.as_signed(index) {
            Some(0) => return base,
            Some(index) => (index.wrapping_mul(scale), &[]),
            None => (0, self.arena.alloc([Term { index, scale }])),
        };
        let offset = self.arena.alloc(Offset { bytes, terms, source: element, target: element });
        self.push_flagged(self.ty(base), Op::Address { base, offset }, Flags::NO_SIGNED_WRAP)
    }

    pub fn call(&mut self, function: Function, args: &[Value]) -> Value {
        let callee = &self[function];
        let call = Call {
            callee: callee.address,
            args: self.arena.alloc_slice_copy(args),
            signature: callee.signature,
            attributes: callee.attributes,
            convention: callee.convention,
            tail: "",
        };
        self.push(self.types.signature(call.signature).0, Op::Call(self.arena.alloc(call)))
    }

    /// A SPIR-V instruction that needs no decoration and only its opcode's own capability.
    pub fn spirv<T: Copy + Into<Operand<'a>>>(&mut self, ty: Type, opcode: impl Into<Opcode>, operands: &[T]) -> Value {
        let operands = self.arena.alloc_slice_fill_iter(operands.iter().map(|&operand| operand.into()));
        let spirv = Spirv { opcode: opcode.into(), operands, capabilities: &[], decorations: &[] };
        self.push(ty, Op::Spirv(self.arena.alloc(spirv)))
    }

    pub fn phi(&mut self, ty: Type, arms: &[(Block, Value)]) -> Value {
        self.push(ty, Op::Phi(self.arena.alloc_slice_copy(arms)))
    }

    /// Runs one of two bodies, and merges the values that they return, position by position.
    pub fn if_else(
        &mut self,
        condition: Value,
        then: impl FnOnce(&mut Self) -> Vec<Value>,
        otherwise: impl FnOnce(&mut Self) -> Vec<Value>,
    ) -> Vec<Value> {
        let first = self.add_block();
        let second = self.add_block();
        let merge = self.add_block();
        self.effect(Op::Branch { condition, then: first, otherwise: second });
        self.enter(first);
        let left = then(self);
        let left_end = self.block;
        self.effect(Op::Jump(merge));
        self.enter(second);
        let right = otherwise(self);
        let right_end = self.block;
        self.effect(Op::Jump(merge));
        self.enter(merge);
        left.into_iter().zip(right).map(|(a, b)| self.phi(self.ty(a), &[(left_end, a), (right_end, b)])).collect()
    }

    /// Runs `body` in an arm for each list of `cases`, and in a last one for any other `value`. Merges what it returns.
    pub fn switch<E>(
        &mut self,
        value: Value,
        cases: &[Vec<u32>],
        mut body: impl FnMut(&mut Self, usize) -> Result<Option<Value>, E>,
    ) -> Result<Option<Value>, E> {
        let blocks: Vec<_> = (0..=cases.len()).map(|_| self.add_block()).collect();
        let mut targets = Vec::new();
        for (numbers, &block) in cases.iter().zip(&blocks) {
            targets.extend(numbers.iter().map(|&number| (self.word(number), block)));
        }
        let merge = self.add_block();
        let switch =
            super::Switch { value, default: blocks[cases.len()], cases: self.arena.alloc_slice_copy(&targets) };
        self.effect(Op::Switch(self.arena.alloc(switch)));
        let mut results = Vec::new();
        for (arm, block) in blocks.into_iter().enumerate() {
            self.enter(block);
            results.extend(body(self, arm)?.map(|result| (self.block, result)));
            self.effect(Op::Jump(merge));
        }
        self.enter(merge);
        Ok(results.first().map(|&(_, first)| self.phi(self.ty(first), &results)))
    }

    /// Runs a copy of `inst` only if `condition` holds. Its result is zero otherwise.
    pub fn guard(&mut self, inst: Value, condition: Value) -> super::Edit {
        let ty = self.ty(inst);
        let has_result = ty != Type::VOID;
        let run =
            |b: &mut Self| Vec::from_iter(Some(b.push_flagged(ty, b.op(inst), b[inst].flags)).filter(|_| has_result));
        let result = self.if_else(condition, run, |b| Vec::from_iter(has_result.then(|| b.zero(ty))));
        result.first().map_or(super::Edit::Remove, |&result| super::Edit::Replace(result))
    }

    /// Runs `body` on a state, at least once and again for as long as it returns a true condition
    /// beside the next state. The result is the last state.
    pub fn do_while(
        &mut self,
        initial: &[Value],
        body: impl FnOnce(&mut Self, &[Value]) -> (Value, Vec<Value>),
    ) -> Vec<Value> {
        let before = self.block;
        let header = self.add_block();
        let after = self.add_block();
        self.effect(Op::Jump(header));
        self.enter(header);
        let state: Vec<Value> = initial.iter().map(|&value| self.phi(self.ty(value), &[])).collect();
        let (condition, next) = body(self, &state);
        for ((&phi, &first), &next) in state.iter().zip(initial).zip(&next) {
            self.module[phi].op = Op::Phi(self.module.arena.alloc([(before, first), (self.block, next)]));
        }
        self.effect(Op::Branch { condition, then: header, otherwise: after });
        self.enter(after);
        next
    }

    /// Runs `body` on each index from 0 up to the unsigned `count`, which may be 0.
    pub fn repeat(&mut self, count: Value, body: impl FnOnce(&mut Self, Value)) {
        let zero = self.module.zero(self.module.ty(count));
        let run = |b: &mut Self| {
            b.do_while(&[zero], |b, state| {
                body(b, state[0]);
                let next = b.add(state[0], 1);
                (b.compare(Predicate::Ult, next, count), vec![next])
            });
            Vec::new()
        };
        let any = self.compare(Predicate::Ne, count, zero);
        match self.as_bits(any) {
            Some(0) => Vec::new(),
            Some(_) => run(self),
            None => self.if_else(any, run, |_| Vec::new()),
        };
    }
}

/// Like [`Builder::spirv`], for an instruction whose operands call for capabilities.
pub fn spirv_needing<'a>(
    b: &mut Builder<'_, 'a>,
    capabilities: &'a [rspirv::spirv::Capability],
    ty: Type,
    opcode: impl Into<Opcode>,
    operands: &[Operand<'a>],
) -> Value {
    let operands = b.arena.alloc_slice_copy(operands);
    let spirv = b.arena.alloc(Spirv { opcode: opcode.into(), operands, capabilities, decorations: &[] });
    b.push(ty, Op::Spirv(spirv))
}
