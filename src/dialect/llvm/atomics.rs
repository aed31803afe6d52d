//! Turns LLVM's atomic instructions and fences into SPIR-V's.
//!
//! SPIR-V has atomics on 32- and 64-bit integers. Anything else of those sizes is cast, anything
//! smaller is a part of the word around it, and an operation without an instruction is a loop of
//! compare-exchanges.

use rspirv::spirv::{self, Capability, MemorySemantics, OpenclStd100Op};

use super::intrinsics::float::{Extremum, extremum};
use crate::config::profile::Profile;
use crate::config::target::TargetInfo;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{
    Access, Atomic, Binary, Builder, Cast, Edit, Flags, Float, Module, Op, Operand, Ordering, Predicate, Rmw, Scope,
    Type, Value,
};

pub fn lower(module: &mut Module<'_>, profile: &Profile<'_>) -> Result<()> {
    let is_atomic = |op: &Op<'_>| match op {
        Op::Load { access, .. } | Op::Store { access, .. } => access.atomic.is_some(),
        _ => matches!(op, Op::AtomicRmw { .. } | Op::CompareExchange(_) | Op::Fence(_)),
    };
    module.edit_where(is_atomic, |b, inst| lower_one(b, profile, inst))
}

fn lower_one(b: &mut Builder<'_, '_>, profile: &Profile<'_>, inst: Value) -> Result<Edit> {
    let ty = b.ty(inst);
    let target = profile.target;
    Ok(match b.op(inst) {
        Op::Fence(Atomic { scope: Scope::Thread, .. }) => Edit::Remove,
        Op::Fence(Atomic { ordering, scope }) => {
            let operands = [scope_operand(b, scope, target), semantics(b, ordering, target)];
            b.spirv(Type::VOID, spirv::Op::MemoryBarrier, &operands);
            Edit::Remove
        }
        Op::Load { pointer, access } => Edit::Replace(Cell::new(b, target, pointer, ty, access)?.load(b)),
        Op::Store { pointer, value, access } => {
            Cell::new(b, target, pointer, b.ty(value), access)?.store(b, value);
            Edit::Remove
        }
        Op::AtomicRmw { op, pointer, value, access } => {
            Edit::Replace(Cell::new(b, target, pointer, ty, access)?.modify(b, profile, op, value))
        }
        Op::CompareExchange(swap) => {
            let mut cell = Cell::new(b, target, swap.pointer, b.ty(swap.expected), swap.access)?;
            let results = cell.compare_exchange(b, swap.expected, swap.desired, swap.failure);
            Edit::Replace(b.composite(ty, &results))
        }
        _ => Edit::Keep,
    })
}

fn scope_operand(b: &mut Builder<'_, '_>, scope: Scope, target: &'static TargetInfo) -> Value {
    b.word(match scope {
        Scope::Thread => spirv::Scope::Invocation,
        Scope::Subgroup => spirv::Scope::Subgroup,
        Scope::Workgroup => spirv::Scope::Workgroup,
        Scope::System => target.widest_scope,
        Scope::Device => spirv::Scope::Device,
    } as u32)
}

/// LLVM's orderings cover all memory. Vulkan has nothing stronger than acquire and release.
fn semantics(b: &mut Builder<'_, '_>, ordering: Ordering, target: &'static TargetInfo) -> Value {
    let order = match ordering {
        Ordering::Unordered | Ordering::Monotonic => return b.word(0),
        Ordering::Acquire => MemorySemantics::ACQUIRE,
        Ordering::Release => MemorySemantics::RELEASE,
        Ordering::Sequential if target.has_sequential_consistency => MemorySemantics::SEQUENTIALLY_CONSISTENT,
        Ordering::AcquireRelease | Ordering::Sequential => MemorySemantics::ACQUIRE_RELEASE,
    };
    let global = target.buffer_memory;
    b.word((order | global | MemorySemantics::WORKGROUP_MEMORY).bits())
}

/// The word in memory that holds an atomic value.
#[derive(Clone, Copy)]
struct Cell {
    pointer: Value,
    word: Type,
    /// The value's own type, and the integer of its size.
    ty: Type,
    int: Type,
    /// The bit at which a value that is smaller than the word starts.
    shift: Option<Value>,
    atomic: Atomic,
    target: &'static TargetInfo,
}

impl Cell {
    fn new(
        b: &mut Builder<'_, '_>,
        target: &'static TargetInfo,
        mut pointer: Value,
        ty: Type,
        access: Access,
    ) -> Result<Self> {
        let bits = b.types.bits(ty);
        let is_exotic = b.types.float(ty) == Some(Float::BFloat) || b.types.is_aggregate(ty) || b.types.has_handle(ty);
        if !matches!(bits, 8 | 16 | 32 | 64) || is_exotic || b.types.has_pointer(ty) && !b.types.is_pointer(ty) {
            let message = format!("SPIR-V has no atomic operations on `{}`", crate::ir::print::ty(&b.types, ty));
            return Err(Fault::new(Code::UnsupportedType, message).at(b.place).help("use at most 64 bits"));
        }
        let mut shift = (bits < 32).then(|| b.word(0));
        if bits < 32 && access.align < 4 {
            let address =
                b.push_flagged(Type::I32, Op::Cast { op: Cast::PtrToInt, value: pointer }, Flags::APPROXIMATE);
            let bytes = b.and(address, 3);
            let back = b.sub(0, bytes);
            pointer = b.element_address(pointer, Type::I8, back);
            shift = Some(b.shl(bytes, 3));
        }
        let mut atomic = access.atomic.unwrap_or(Atomic { ordering: Ordering::Sequential, scope: Scope::System });
        if atomic.scope == Scope::Thread {
            atomic.ordering = Ordering::Monotonic;
        }
        let word = b.types.int(bits.max(32) as u32);
        let int = b.types.int(bits as u32);
        Ok(Self { pointer, word, ty, int, shift, atomic, target })
    }

    fn instruction(&self, b: &mut Builder<'_, '_>, op: spirv::Op, orderings: &[Ordering], values: &[Value]) -> Value {
        let mut operands = vec![Operand::Pointer { pointer: self.pointer, pointee: self.word }];
        operands.push(scope_operand(b, self.atomic.scope, self.target).into());
        operands.extend(orderings.iter().map(|&ordering| Operand::from(semantics(b, ordering, self.target))));
        operands.extend(values.iter().map(|&value| Operand::from(value)));
        b.spirv(if op == spirv::Op::AtomicStore { Type::VOID } else { self.word }, op, &operands)
    }

    /// The ordering, with `half` for a sequential one on Vulkan, where a load or a store has one half only.
    fn one_way(&self, ordering: Ordering, half: Ordering) -> Ordering {
        match ordering {
            Ordering::Unordered | Ordering::Monotonic => ordering,
            Ordering::Sequential if self.target.has_sequential_consistency => ordering,
            _ => half,
        }
    }

    fn bits_of(&self, b: &mut Builder<'_, '_>, value: Value) -> Value {
        b.cast(if b.types.is_pointer(self.ty) { Cast::PtrToInt } else { Cast::Bitcast }, value, self.int)
    }

    fn value_in(&self, b: &mut Builder<'_, '_>, word: Value) -> Value {
        let shifted = self.shift.map_or(word, |shift| b.lshr(word, shift));
        let bits = b.zext_or_trunc(shifted, self.int);
        b.cast(if b.types.is_pointer(self.ty) { Cast::IntToPtr } else { Cast::Bitcast }, bits, self.ty)
    }

    /// `word` with `value` in its place.
    fn merge(&self, b: &mut Builder<'_, '_>, word: Value, value: Value) -> Value {
        let bits = self.bits_of(b, value);
        let Some(shift) = self.shift else { return bits };
        let bits = b.zext_or_trunc(bits, self.word);
        let mask = b.shl((1 << b.types.bits(self.int)) - 1, shift);
        let placed = b.shl(bits, shift);
        let others = b.xor(mask, -1);
        let kept = b.and(word, others);
        b.or(kept, placed)
    }

    fn load(&self, b: &mut Builder<'_, '_>) -> Value {
        let word =
            self.instruction(b, spirv::Op::AtomicLoad, &[self.one_way(self.atomic.ordering, Ordering::Acquire)], &[]);
        self.value_in(b, word)
    }

    fn store(&self, b: &mut Builder<'_, '_>, value: Value) {
        if self.shift.is_some() {
            self.update(b, |_, _| value);
        } else {
            let bits = self.bits_of(b, value);
            let ordering = self.one_way(self.atomic.ordering, Ordering::Release);
            self.instruction(b, spirv::Op::AtomicStore, &[ordering], &[bits]);
        }
    }

    /// The old value, and whether it was the expected one.
    fn compare_exchange(
        &mut self,
        b: &mut Builder<'_, '_>,
        expected: Value,
        desired: Value,
        failure: Ordering,
    ) -> [Value; 2] {
        let failure = if self.atomic.scope == Scope::Thread { Ordering::Monotonic } else { failure };
        // SPIR-V wants success to be at least as strong as failure.
        self.atomic.ordering = match (self.atomic.ordering, failure) {
            (_, Ordering::Sequential) | (Ordering::Monotonic, Ordering::Acquire) => failure,
            (Ordering::Release, Ordering::Acquire) => Ordering::AcquireRelease,
            (success, _) => success,
        };
        if self.shift.is_some() {
            let old = self.update(b, |b, old| {
                let is_expected = b.compare(Predicate::Eq, old, expected);
                b.select(is_expected, desired, old)
            });
            return [old, b.compare(Predicate::Eq, old, expected)];
        }
        let expected = self.bits_of(b, expected);
        let desired = self.bits_of(b, desired);
        let orderings = [self.atomic.ordering, self.one_way(failure, Ordering::Acquire)];
        let old = self.instruction(b, spirv::Op::AtomicCompareExchange, &orderings, &[desired, expected]);
        [self.value_in(b, old), b.compare(Predicate::Eq, old, expected)]
    }

    fn modify(&self, b: &mut Builder<'_, '_>, profile: &Profile<'_>, op: Rmw, value: Value) -> Value {
        if let Some((opcode, capability)) = float_instruction(profile, op, self.ty) {
            let value = if op == Rmw::FSub { b.push(self.ty, Op::Negate(value)) } else { value };
            let old = Self { word: self.ty, ..*self }.instruction(b, opcode, &[self.atomic.ordering], &[value]);
            if let Op::Spirv(&spirv) = b.op(old) {
                b[old].op = Op::Spirv(b.arena.alloc(crate::ir::Spirv { capabilities: capability, ..spirv }));
            }
            return old;
        }
        match integer_instruction(op) {
            Some(opcode) if self.shift.is_none() && (op == Rmw::Xchg || self.ty == self.int) => {
                let bits = self.bits_of(b, value);
                let old = self.instruction(b, opcode, &[self.atomic.ordering], &[bits]);
                self.value_in(b, old)
            }
            _ => self.update(b, |b, old| apply(b, op, old, value)),
        }
    }

    /// Replaces the value with `change` of it, trying until no other thread has come between. Gives the old value.
    fn update(&self, b: &mut Builder<'_, '_>, change: impl FnOnce(&mut Builder<'_, '_>, Value) -> Value) -> Value {
        let first = self.instruction(b, spirv::Op::AtomicLoad, &[Ordering::Monotonic], &[]);
        let last = b.do_while(&[first], |b, state| {
            let expected = state[0];
            let orderings = [self.atomic.ordering, Ordering::Monotonic];
            let old = self.value_in(b, expected);
            let new = change(b, old);
            let desired = self.merge(b, expected, new);
            let found = self.instruction(b, spirv::Op::AtomicCompareExchange, &orderings, &[desired, expected]);
            (b.compare(Predicate::Ne, found, expected), vec![found])
        });
        self.value_in(b, last[0])
    }
}

fn integer_instruction(op: Rmw) -> Option<spirv::Op> {
    Some(match op {
        Rmw::Xchg => spirv::Op::AtomicExchange,
        Rmw::Add => spirv::Op::AtomicIAdd,
        Rmw::Sub => spirv::Op::AtomicISub,
        Rmw::And => spirv::Op::AtomicAnd,
        Rmw::Or => spirv::Op::AtomicOr,
        Rmw::Xor => spirv::Op::AtomicXor,
        Rmw::Max => spirv::Op::AtomicSMax,
        Rmw::Min => spirv::Op::AtomicSMin,
        Rmw::UMax => spirv::Op::AtomicUMax,
        Rmw::UMin => spirv::Op::AtomicUMin,
        _ => return None,
    })
}

/// The instruction of an extension that the options allow.
fn float_instruction(profile: &Profile<'_>, op: Rmw, ty: Type) -> Option<(spirv::Op, &'static [Capability])> {
    let (add, min_max): (&[_], &[_]) = match ty {
        Type::F32 => (&[Capability::AtomicFloat32AddEXT], &[Capability::AtomicFloat32MinMaxEXT]),
        Type::F64 => (&[Capability::AtomicFloat64AddEXT], &[Capability::AtomicFloat64MinMaxEXT]),
        _ => return None,
    };
    let (extension, opcode, capability) = match op {
        Rmw::FAdd | Rmw::FSub => ("SPV_EXT_shader_atomic_float_add", spirv::Op::AtomicFAddEXT, add),
        Rmw::FMin => ("SPV_EXT_shader_atomic_float_min_max", spirv::Op::AtomicFMinEXT, min_max),
        Rmw::FMax => ("SPV_EXT_shader_atomic_float_min_max", spirv::Op::AtomicFMaxEXT, min_max),
        _ => return None,
    };
    profile.options.spirv.enables(extension).then_some((opcode, capability))
}

/// What `atomicrmw` stores.
fn apply(b: &mut Builder<'_, '_>, op: Rmw, old: Value, value: Value) -> Value {
    let mut keep_old_if = |predicate| {
        let keeps = b.compare(predicate, old, value);
        b.select(keeps, old, value)
    };
    match op {
        Rmw::Xchg => value,
        Rmw::Max => keep_old_if(Predicate::Sgt),
        Rmw::Min => keep_old_if(Predicate::Slt),
        Rmw::UMax => keep_old_if(Predicate::Ugt),
        Rmw::UMin => keep_old_if(Predicate::Ult),
        Rmw::Add => b.add(old, value),
        Rmw::Sub => b.sub(old, value),
        Rmw::And => b.and(old, value),
        Rmw::Or => b.or(old, value),
        Rmw::Xor => b.xor(old, value),
        Rmw::Nand => {
            let both = b.and(old, value);
            b.xor(both, -1)
        }
        Rmw::FAdd => b.binary(Binary::FAdd, old, value),
        Rmw::FSub => b.binary(Binary::FSub, old, value),
        Rmw::FMax => b.spirv(b.ty(old), OpenclStd100Op::fmax, &[old, value]),
        Rmw::FMin => b.spirv(b.ty(old), OpenclStd100Op::fmin, &[old, value]),
        Rmw::FMaximum => extremum(b, Extremum::Maximum, old, value, Flags::empty()),
        Rmw::FMinimum => extremum(b, Extremum::Minimum, old, value, Flags::empty()),
        Rmw::FMaximumNum => extremum(b, Extremum::MaximumNumber, old, value, Flags::empty()),
        Rmw::FMinimumNum => extremum(b, Extremum::MinimumNumber, old, value, Flags::empty()),
        Rmw::UIncWrap => {
            let wraps = b.compare(Predicate::Uge, old, value);
            let next = b.add(old, 1);
            b.select(wraps, 0, next)
        }
        Rmw::UDecWrap => {
            // Zero less one is the greatest integer, so one comparison finds both reasons to wrap.
            let previous = b.sub(old, 1);
            let wraps = b.compare(Predicate::Uge, previous, value);
            b.select(wraps, value, previous)
        }
        Rmw::USubCond | Rmw::USubSat => {
            let fits = b.compare(Predicate::Uge, old, value);
            let difference = b.sub(old, value);
            let otherwise = if op == Rmw::USubCond { old } else { b.module.zero(b.module.ty(old)) };
            b.select(fits, difference, otherwise)
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::interpret::testing::{check_function, check_kernel};

    /// `%a` lies in memory between noise, at the least aligned address that its type allows.
    fn check(ty: &str, size: u32, operation: &str) {
        let place = format!("%p = getelementptr i8, ptr addrspace(1) %memory, i64 {}", 32 - size);
        check_function(&[ty; 3], ty, &format!("{place}\nstore {ty} %a, ptr addrspace(1) %p\n{operation}"), "");
    }

    #[test]
    fn every_operation_stores_and_returns_what_langref_says() {
        for (ty, size) in [("i8", 1), ("i16", 2), ("i32", 4), ("i64", 8)] {
            for op in "xchg add sub and nand or xor max min umax umin uinc_wrap udec_wrap usub_cond usub_sat".split(' ')
            {
                check(ty, size, &format!("%r = atomicrmw {op} ptr addrspace(1) %p, {ty} %b seq_cst"));
            }
            let swap = format!("%s = cmpxchg ptr addrspace(1) %p, {ty} %b, {ty} %c release acquire");
            let pair = format!("{{ {ty}, i1 }} %s");
            let outcome = format!(
                "%old = extractvalue {pair}, 0\n%ok = extractvalue {pair}, 1\n%r = select i1 %ok, {ty} 9, {ty} %old"
            );
            check(ty, size, &format!("{swap}\n{outcome}"));
            let store = format!("store atomic {ty} %b, ptr addrspace(1) %p release, align {size}");
            check(ty, size, &format!("%r = load atomic {ty}, ptr addrspace(1) %p acquire, align {size}\n{store}"));
        }
        for (ty, size) in [("half", 2), ("float", 4), ("double", 8), ("<2 x half>", 4)] {
            for op in ["fadd", "fsub", "fmaximum", "fminimum"] {
                check(ty, size, &format!("%r = atomicrmw {op} ptr addrspace(1) %p, {ty} %b monotonic"));
            }
        }
    }

    #[test]
    fn threads_that_share_a_word_lose_nothing() {
        let body = "%id = call i64 @_Z12get_local_idj(i32 0)
            %byte = lshr i64 %id, 1
            %p = getelementptr i8, ptr addrspace(1) %memory, i64 %byte
            %old = atomicrmw add ptr addrspace(1) %p, i8 201 monotonic";
        check_kernel(body, "declare i64 @_Z12get_local_idj(i32)", 8);
    }
}
