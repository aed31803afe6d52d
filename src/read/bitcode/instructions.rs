//! The records of instructions other than calls.

use smallvec::SmallVec;

use super::codes::{self, function};
use super::{Decoder, entry};
use crate::diagnostic::Result;
use crate::ir::{Access, Atomic, Block, CompareExchange, Flags, Op, Scope, Switch, Type, Value};
use crate::read::builder::Stage;

const STAGE: Stage = Stage::Instruction;

impl<'a> Decoder<'a> {
    /// The result of this record's instruction, unless it is dropped.
    #[inline]
    pub(super) fn instruction(&mut self) -> Result<Option<Value>> {
        let result = match self.record.code {
            function::BINARY => self.binary(),
            function::CAST => self.cast(),
            function::GEP => self.address(),
            function::LOAD | function::ATOMIC_LOAD => self.load(),
            function::STORE | function::ATOMIC_STORE => self.store(),
            function::CALL => return self.call(),
            function::COMPARE | function::OLD_COMPARE => self.compare(),
            function::BRANCH => self.branch(),
            function::PHI => self.phi(),
            function::ALLOCA => self.alloca(),
            function::SWITCH => self.switch(),
            function::OLD_ATOMIC_RMW | function::ATOMIC_RMW => self.atomic_rmw(),
            function::COMPARE_EXCHANGE => self.compare_exchange(),
            function::FENCE => self.atomic().map(|atomic| self.builder.push(Type::VOID, Op::Fence(atomic))),
            function::UNREACHABLE => Ok(self.builder.push(Type::VOID, Op::Unreachable)),
            function::RETURN => {
                let value = if self.record.has_more() { Some(self.operand()?) } else { None };
                Ok(self.builder.push(Type::VOID, Op::Return(value)))
            }
            function::SELECT
            | function::NEGATE
            | function::FREEZE
            | function::EXTRACT
            | function::INSERT
            | function::EXTRACT_LANE
            | function::INSERT_LANE
            | function::SHUFFLE => self.rarer_pure(),
            _ => self.host(),
        };
        result.map(Some)
    }

    #[inline]
    fn binary(&mut self) -> Result<Value> {
        let left = self.operand()?;
        let ty = self.builder.ty(left);
        let right = self.operand_of(ty)?;
        let code = self.record.next()?;
        let flags = self.record.optional().unwrap_or(0);
        let (op, flags) = codes::binary(code, self.builder.types.float(ty).is_some(), flags)?;
        Ok(self.builder.push_flagged(ty, Op::Binary { op, left, right }, flags))
    }

    #[inline]
    fn cast(&mut self) -> Result<Value> {
        let value = self.operand()?;
        let ty = self.next_type()?;
        let code = self.record.next()?;
        let (op, flags) = codes::cast(code, self.record.optional().unwrap_or(0))?;
        self.builder.cast(STAGE, op, value, ty, flags)
    }

    fn compare(&mut self) -> Result<Value> {
        let left = self.operand()?;
        let right = self.operand_of(self.builder.ty(left))?;
        let predicate = codes::predicate(self.record.next()?)?;
        let is_float = self.builder.types.float(self.builder.ty(left)).is_some();
        let flags = if is_float { self.fast_math() } else { Flags::empty() };
        self.builder.compare(STAGE, predicate, [left, right], flags)
    }

    /// The flags at the end of a record, if there are any.
    fn fast_math(&mut self) -> Flags {
        self.record.optional().map_or(Flags::empty(), codes::fast_math)
    }

    fn rarer_pure(&mut self) -> Result<Value> {
        let first = self.operand()?;
        let ty = self.builder.ty(first);
        match self.record.code {
            function::SELECT => {
                let otherwise = self.operand_of(ty)?;
                let condition = self.operand()?;
                let flags = self.fast_math();
                Ok(self.builder.push_flagged(ty, Op::Select { condition, then: first, otherwise }, flags))
            }
            function::NEGATE => {
                entry(&[()], self.record.next()?, "unary operation")?;
                let flags = self.fast_math();
                Ok(self.builder.push_flagged(ty, Op::Negate(first), flags))
            }
            function::EXTRACT => self.builder.extract(STAGE, first, self.record.rest()),
            function::INSERT => {
                self.operand().and_then(|value| self.builder.insert(STAGE, first, value, self.record.rest()))
            }
            function::EXTRACT_LANE => self.operand().and_then(|lane| self.builder.extract_lane(STAGE, first, lane)),
            function::INSERT_LANE => {
                let value = self.operand_of(self.builder.types.scalar(ty))?;
                let lane = self.operand()?;
                Ok(self.builder.push(ty, Op::InsertLane { vector: first, lane, value }))
            }
            function::SHUFFLE => {
                let right = self.operand_of(ty)?;
                let mask = self.operand()?;
                self.builder.shuffle(STAGE, first, right, mask)
            }
            _ => Ok(self.builder.push(ty, Op::Freeze(first))),
        }
    }

    fn address(&mut self) -> Result<Value> {
        let flags = self.record.next()?;
        let source = self.next_type()?;
        let base = self.operand()?;
        let mut indices = SmallVec::<[Value; 8]>::new();
        while self.record.has_more() {
            indices.push(self.operand()?);
        }
        self.builder.address(STAGE, source, base, &indices, codes::flag(flags, 0, Flags::IN_BOUNDS))
    }

    fn alloca(&mut self) -> Result<Value> {
        let [ty, count_type, count, traits] = self.record.take()?;
        let ty = if traits >> 6 & 1 == 1 { self.ty(ty)? } else { self.pointee(ty)? };
        let count = self.value_of(count as u32, self.ty(count_type)?)?;
        // The alignment's five low bits come first, and its three high ones after the flags.
        let align = codes::align(traits & 31 | (traits >> 8 & 7) << 5)?;
        let space = self
            .record
            .optional()
            .map_or(Ok(self.builder.types.layout.stack_space), |space| self.builder.space(space))?;
        Ok(self.builder.alloca(ty, Some(count), align, space))
    }

    #[inline]
    fn load(&mut self) -> Result<Value> {
        let pointer = self.operand()?;
        let ty = self.next_type()?;
        let access = self.access(ty, self.record.code == function::ATOMIC_LOAD)?;
        Ok(self.builder.push(ty, Op::Load { pointer, access }))
    }

    #[inline]
    fn store(&mut self) -> Result<Value> {
        let pointer = self.operand()?;
        let value = self.operand()?;
        let access = self.access(self.builder.ty(value), self.record.code == function::ATOMIC_STORE)?;
        Ok(self.builder.push(Type::VOID, Op::Store { pointer, value, access }))
    }

    #[inline(always)]
    fn access(&mut self, ty: Type, is_atomic: bool) -> Result<Access> {
        let [align, volatile] = self.record.take()?;
        let align = codes::align(align)?.unwrap_or_else(|| self.builder.types.align(ty));
        let atomic = if is_atomic { Some(self.atomic()?) } else { None };
        Ok(Access { align, volatile: volatile != 0, nontemporal: false, atomic })
    }

    fn atomic(&mut self) -> Result<Atomic> {
        let [ordering, scope] = self.record.take()?;
        let scope =
            if scope == 0 { Scope::Thread } else { entry(&self.scopes, scope, "scope").unwrap_or(Scope::System) };
        Ok(Atomic { ordering: codes::ordering(ordering)?, scope })
    }

    /// The access of an operation that reads and writes `value`, whose alignment comes last if at all.
    fn atomic_access(&mut self, value: Value, volatile: u64, atomic: Atomic) -> Result<Access> {
        let align =
            codes::align(self.record.optional().unwrap_or(0))?.unwrap_or_else(|| self.builder.atomic_alignment(value));
        Ok(Access { align, volatile: volatile != 0, nontemporal: false, atomic: Some(atomic) })
    }

    fn atomic_rmw(&mut self) -> Result<Value> {
        let pointer = self.operand()?;
        let value = if self.record.code == function::ATOMIC_RMW {
            self.operand()?
        } else {
            self.operand_of(self.likely_pointee(pointer))?
        };
        let [op, volatile] = self.record.take()?;
        let atomic = self.atomic()?;
        let op = codes::rmw(op)?;
        let access = self.atomic_access(value, volatile, atomic)?;
        Ok(self.builder.push(self.builder.ty(value), Op::AtomicRmw { op, pointer, value, access }))
    }

    /// The older `atomicrmw` leaves its type to the pointer, which is erased. That matters only for a value
    /// that is defined further on, and its definition is checked against this.
    fn likely_pointee(&self, pointer: Value) -> Type {
        let evidence = match self.builder.op(pointer) {
            Op::Address { offset, .. } => offset.target,
            Op::Global(global) => self.builder[global].content,
            _ => Type::I32,
        };
        if self.builder.types.bits(evidence) == 64 { Type::I64 } else { Type::I32 }
    }

    fn compare_exchange(&mut self) -> Result<Value> {
        let pointer = self.operand()?;
        let expected = self.operand()?;
        let desired = self.operand_of(self.builder.ty(expected))?;
        let volatile = self.record.next()?;
        let atomic = self.atomic()?;
        let [failure, weak] = self.record.take()?;
        let failure = codes::ordering(failure)?;
        let access = self.atomic_access(expected, volatile, atomic)?;
        self.builder.compare_exchange(CompareExchange { pointer, expected, desired, access, failure, weak: weak != 0 })
    }

    fn phi(&mut self) -> Result<Value> {
        let ty = self.next_type()?;
        let mut arms = SmallVec::<[(Block, Value); 8]>::new();
        while self.record.rest().len() >= 2 {
            let relative = codes::signed(self.record.next()?);
            let value = self.value_of(self.absolute(relative as u64), ty)?;
            arms.push((self.target()?, value));
        }
        let flags = self.fast_math();
        Ok(self.builder.push_flagged(ty, Op::Phi(self.arena.alloc_slice_copy(&arms)), flags))
    }

    fn branch(&mut self) -> Result<Value> {
        let then = self.target()?;
        let op = match self.record.has_more() {
            true => Op::Branch { then, otherwise: self.target()?, condition: self.operand_of(Type::BOOL)? },
            false => Op::Jump(then),
        };
        Ok(self.builder.push(Type::VOID, op))
    }

    fn switch(&mut self) -> Result<Value> {
        let ty = self.next_type()?;
        let value = self.operand_of(ty)?;
        let default = self.target()?;
        let mut cases = Vec::new();
        while let Some(number) = self.record.optional() {
            cases.push((self.numbered(number)?, self.target()?));
        }
        let switch = Switch { value, default, cases: self.arena.alloc_slice_copy(&cases) };
        Ok(self.builder.push(Type::VOID, Op::Switch(self.arena.alloc(switch))))
    }
}
