//! Visiting and replacing the values and blocks that an operation mentions.

use bumpalo::Bump;

use super::{
    Block, Call, CompareExchange, Host, MemoryCopy, Offset, Op, Operand, Shuffle, Spirv, Step, Switch, Term, Value,
};

impl<'a> Op<'a> {
    /// Calls `visit` on each operand, constants included, in a fixed order.
    ///
    /// Every scan of a module goes through here, so the commonest operations are inlined and the rest is not.
    #[inline(always)]
    pub fn for_each_operand(&self, mut visit: impl FnMut(Value)) {
        let (first, rest): (Value, &[Value]) = match self {
            Self::Binary { left: first, right: second, .. }
            | Self::Compare { left: first, right: second, .. }
            | Self::Store { pointer: first, value: second, .. }
            | Self::Insert { aggregate: first, value: second, .. }
            | Self::ExtractLane { vector: first, lane: second } => (*first, std::slice::from_ref(second)),
            Self::Negate(value)
            | Self::Cast { value, .. }
            | Self::Freeze(value)
            | Self::Extract { aggregate: value, .. }
            | Self::Descriptor { index: value, .. }
            | Self::BufferSize(value)
            | Self::Load { pointer: value, .. }
            | Self::Branch { condition: value, .. }
            | Self::Replaced(value)
            | Self::Address { base: value, offset: Offset { terms: [], .. } } => (*value, &[]),
            Self::Call(call) => (call.callee, call.args),
            Self::Bits(_) | Self::WideBits(_) | Self::Zero | Self::Undef | Self::Poison | Self::Data(_) => return,
            Self::Global(_) | Self::Function(_) | Self::SpecConstant { .. } | Self::Sampler(_) => return,
            Self::Metadata(_) | Self::Assembly(_) | Self::Param(_) | Self::BuiltIn(_) | Self::Fence(_) => return,
            Self::Jump(_) | Self::Unreachable | Self::Kill => return,
            _ => return self.for_each_of_many(&mut visit),
        };
        visit(first);
        for &operand in rest {
            visit(operand);
        }
    }

    fn for_each_of_many(&self, visit: &mut dyn FnMut(Value)) {
        let mut all = |values: &[Value]| values.iter().for_each(|&value| visit(value));
        match *self {
            Self::Shuffle(&Shuffle { left, right, .. }) | Self::AtomicRmw { pointer: left, value: right, .. } => {
                all(&[left, right]);
            }
            Self::Select { condition, then, otherwise } => all(&[condition, then, otherwise]),
            Self::InsertLane { vector, lane, value } => all(&[vector, lane, value]),
            Self::CompareExchange(swap) => all(&[swap.pointer, swap.expected, swap.desired]),
            Self::Copy(copy) => all(&[copy.to, copy.from, copy.length]),
            Self::Fill { to, byte, length, .. } => all(&[to, byte, length]),
            Self::Alloca { count: value, .. } | Self::Return(value) => all(value.as_slice()),
            Self::Composite(members) => all(members),
            Self::Phi(arms) => arms.iter().for_each(|arm| all(&[arm.1])),
            Self::Address { base, offset } => {
                all(&[base]);
                offset.terms.iter().for_each(|term| all(&[term.index]));
            }
            Self::Chain { base, steps } => {
                all(&[base]);
                for step in steps {
                    if let Step::Neighbour(index) | Step::Element(index) = *step {
                        all(&[index]);
                    }
                }
            }
            Self::Host(host) => {
                if let Some(call) = host.call {
                    all(&[call.callee]);
                    all(call.args);
                }
                all(host.operands);
            }
            Self::Switch(switch) => {
                all(&[switch.value]);
                switch.cases.iter().for_each(|case| all(&[case.0]));
            }
            Self::Spirv(spirv) => spirv.operands.iter().for_each(|operand| match *operand {
                Operand::Value(value) | Operand::Pointer { pointer: value, .. } => all(&[value]),
                Operand::Sampled { image, sampler: other } | Operand::Texel { image, coordinate: other } => {
                    all(&[image, other])
                }
                Operand::Variable { indices, .. } => all(indices),
                Operand::Function(_) | Operand::Literal(_) | Operand::String(_) => {}
            }),
            _ => unreachable!("an operation's operands are listed nowhere"),
        }
    }

    /// The same operation on other operands, which `f` is asked for in the order of a visit.
    pub fn map_operands(self, arena: &'a Bump, mut f: impl FnMut(Value) -> Value) -> Self {
        self.map_operands_with(arena, &mut f)
    }

    /// One copy of this serves every pass.
    fn map_operands_with(self, arena: &'a Bump, mut f: &mut dyn FnMut(Value) -> Value) -> Self {
        fn list<'a>(arena: &'a Bump, values: &[Value], f: &mut impl FnMut(Value) -> Value) -> &'a [Value] {
            arena.alloc_slice_fill_iter(values.iter().map(|&value| f(value)))
        }
        match self {
            Self::Bits(_) | Self::WideBits(_) | Self::Zero | Self::Undef | Self::Poison | Self::Data(_) => self,
            Self::Global(_) | Self::Function(_) | Self::SpecConstant { .. } | Self::Sampler(_) => self,
            Self::Metadata(_) | Self::Assembly(_) | Self::Param(_) | Self::BuiltIn(_) | Self::Fence(_) => self,
            Self::Jump(_) | Self::Unreachable | Self::Kill => self,
            Self::Composite(members) => Self::Composite(list(arena, members, &mut f)),
            Self::Binary { op, left, right } => Self::Binary { op, left: f(left), right: f(right) },
            Self::Negate(value) => Self::Negate(f(value)),
            Self::Compare { predicate, left, right } => Self::Compare { predicate, left: f(left), right: f(right) },
            Self::Cast { op, value } => Self::Cast { op, value: f(value) },
            Self::Select { condition, then, otherwise } => {
                Self::Select { condition: f(condition), then: f(then), otherwise: f(otherwise) }
            }
            Self::Freeze(value) => Self::Freeze(f(value)),
            Self::Address { base, offset } if offset.terms.is_empty() => Self::Address { base: f(base), offset },
            Self::Address { base, offset } => {
                let base = f(base);
                let terms =
                    arena.alloc_slice_fill_iter(offset.terms.iter().map(|term| Term { index: f(term.index), ..*term }));
                Self::Address { base, offset: arena.alloc(Offset { terms, ..*offset }) }
            }
            Self::Chain { base, steps } => Self::Chain {
                base: f(base),
                steps: arena.alloc_slice_fill_iter(steps.iter().map(|&step| match step {
                    Step::Neighbour(index) => Step::Neighbour(f(index)),
                    Step::Element(index) => Step::Element(f(index)),
                    Step::Field(_) => step,
                })),
            },
            Self::Extract { aggregate, member } => Self::Extract { aggregate: f(aggregate), member },
            Self::Insert { aggregate, member, value } => {
                Self::Insert { aggregate: f(aggregate), member, value: f(value) }
            }
            Self::ExtractLane { vector, lane } => Self::ExtractLane { vector: f(vector), lane: f(lane) },
            Self::InsertLane { vector, lane, value } => {
                Self::InsertLane { vector: f(vector), lane: f(lane), value: f(value) }
            }
            Self::Shuffle(old) => {
                Self::Shuffle(arena.alloc(Shuffle { left: f(old.left), right: f(old.right), ..*old }))
            }
            Self::Phi(arms) => {
                Self::Phi(arena.alloc_slice_fill_iter(arms.iter().map(|&(block, value)| (block, f(value)))))
            }
            Self::Descriptor { global, index } => Self::Descriptor { global, index: f(index) },
            Self::BufferSize(pointer) => Self::BufferSize(f(pointer)),
            Self::Alloca { ty, count, align } => Self::Alloca { ty, count: count.map(f), align },
            Self::Load { pointer, access } => Self::Load { pointer: f(pointer), access },
            Self::Store { pointer, value, access } => Self::Store { pointer: f(pointer), value: f(value), access },
            Self::AtomicRmw { op, pointer, value, access } => {
                Self::AtomicRmw { op, pointer: f(pointer), value: f(value), access }
            }
            Self::CompareExchange(old) => Self::CompareExchange(arena.alloc(CompareExchange {
                pointer: f(old.pointer),
                expected: f(old.expected),
                desired: f(old.desired),
                ..*old
            })),
            Self::Copy(old) => {
                Self::Copy(arena.alloc(MemoryCopy { to: f(old.to), from: f(old.from), length: f(old.length), ..*old }))
            }
            Self::Fill { to, byte, length, access } => {
                Self::Fill { to: f(to), byte: f(byte), length: f(length), access }
            }
            Self::Call(old) => {
                Self::Call(arena.alloc(Call { callee: f(old.callee), args: list(arena, old.args, &mut f), ..*old }))
            }
            Self::Host(old) => {
                let call =
                    old.call.map(|call| Call { callee: f(call.callee), args: list(arena, call.args, &mut f), ..call });
                Self::Host(arena.alloc(Host { call, operands: list(arena, old.operands, &mut f), ..*old }))
            }
            Self::Spirv(old) => {
                let operands = arena.alloc_slice_fill_iter(old.operands.iter().map(|&operand| match operand {
                    Operand::Value(value) => Operand::Value(f(value)),
                    Operand::Pointer { pointer, pointee } => Operand::Pointer { pointer: f(pointer), pointee },
                    Operand::Sampled { image, sampler } => Operand::Sampled { image: f(image), sampler: f(sampler) },
                    Operand::Texel { image, coordinate } => {
                        Operand::Texel { image: f(image), coordinate: f(coordinate) }
                    }
                    Operand::Variable { position, indices } => Operand::Variable {
                        position,
                        indices: arena.alloc_slice_fill_iter(indices.iter().map(|&index| f(index))),
                    },
                    Operand::Function(_) | Operand::Literal(_) | Operand::String(_) => operand,
                }));
                Self::Spirv(arena.alloc(Spirv { operands, ..*old }))
            }
            Self::Branch { condition, then, otherwise } => Self::Branch { condition: f(condition), then, otherwise },
            Self::Switch(old) => {
                let value = f(old.value);
                let cases = arena.alloc_slice_fill_iter(old.cases.iter().map(|&(case, block)| (f(case), block)));
                Self::Switch(arena.alloc(Switch { value, cases, ..*old }))
            }
            Self::Return(value) => Self::Return(value.map(f)),
            Self::Replaced(value) => Self::Replaced(f(value)),
        }
    }

    /// Calls `visit` once for each edge that leaves a terminator.
    pub fn for_each_successor(&self, mut visit: impl FnMut(Block)) {
        match *self {
            Self::Jump(target) => visit(target),
            Self::Branch { then, otherwise, .. } => [then, otherwise].into_iter().for_each(visit),
            Self::Switch(switch) => {
                visit(switch.default);
                switch.cases.iter().for_each(|case| visit(case.1));
            }
            Self::Host(host) if host.is_terminator => host.targets.iter().copied().for_each(visit),
            _ => {}
        }
    }

    /// The same operation with other blocks: a terminator's targets, or a phi's predecessors.
    pub fn map_blocks(self, arena: &'a Bump, mut f: impl FnMut(Block) -> Block) -> Self {
        self.map_blocks_with(arena, &mut f)
    }

    fn map_blocks_with(self, arena: &'a Bump, f: &mut dyn FnMut(Block) -> Block) -> Self {
        match self {
            Self::Jump(target) => Self::Jump(f(target)),
            Self::Branch { condition, then, otherwise } => {
                Self::Branch { condition, then: f(then), otherwise: f(otherwise) }
            }
            Self::Switch(old) => {
                let default = f(old.default);
                let cases = arena.alloc_slice_fill_iter(old.cases.iter().map(|&(case, block)| (case, f(block))));
                Self::Switch(arena.alloc(Switch { default, cases, ..*old }))
            }
            Self::Host(old) => {
                let targets = arena.alloc_slice_fill_iter(old.targets.iter().map(|&block| f(block)));
                Self::Host(arena.alloc(Host { targets, ..*old }))
            }
            Self::Phi(arms) => {
                Self::Phi(arena.alloc_slice_fill_iter(arms.iter().map(|&(block, value)| (f(block), value))))
            }
            _ => self,
        }
    }
}
