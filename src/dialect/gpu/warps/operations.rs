//! The few operations at which threads meet, to which all of the vendors' shuffles, votes and barriers come down.
//!
//! Each is a call of a placeholder until [`super::lower`] knows the kernel that it ends up in.

use rspirv::spirv::OpenclStd100Op as Std;

use crate::dialect::builtin::{call_named, work_items};
use crate::dialect::gpu::bits;
use crate::ir::{Binary, Builder, Cast, Module, Op, Predicate, Type, Value};
use crate::rules::legalize::uniformity::Meeting;

const NAMES: [(Meeting, &str); 4] = [
    (Meeting::Barrier, "pointee.meet.barrier"),
    (Meeting::Sync, "pointee.meet.sync"),
    (Meeting::Shuffle, "pointee.meet.shuffle"),
    (Meeting::Ballot, "pointee.meet.ballot"),
];
pub const PREFIX: &str = "pointee.meet.";

/// A call of a placeholder.
#[derive(Clone, Copy)]
pub struct Site {
    pub meeting: Meeting,
    /// The lanes that take part. Without a mask, they are those that run in step.
    pub mask: Option<Value>,
    /// The word that a shuffle offers, or the vote of a ballot as 0 or 1.
    pub offer: Value,
    /// The lane that a shuffle reads.
    pub lane: Value,
}

impl Site {
    pub fn of(module: &Module<'_>, inst: Value) -> Option<Self> {
        let Op::Call(call) = module.op(inst) else { return None };
        let name = module[module.as_function(call.callee)?].symbol.name;
        let meeting = NAMES.iter().find(|row| name == row.1)?.0;
        let is_word = |&arg: &Value| module.ty(arg) == Type::I32;
        match *call.args {
            [offer, lane, ref mask @ ..] if call.args.iter().all(is_word) => {
                Some(Self { meeting, mask: mask.first().copied(), offer, lane })
            }
            _ => None,
        }
    }
}

/// Waits for every thread of the group that has not returned, and orders shared and global memory.
pub fn barrier(b: &mut Builder<'_, '_>) {
    let zero = b.word(0);
    Warp { width: 0, mask: None }.meet(b, Meeting::Barrier, Type::VOID, zero, zero);
}

/// The lanes that take part in an operation.
#[derive(Clone, Copy)]
pub struct Warp {
    pub width: u32,
    pub mask: Option<Value>,
}

impl Warp {
    fn meet(self, b: &mut Builder<'_, '_>, meeting: Meeting, ty: Type, offer: Value, lane: Value) -> Value {
        let args = Vec::from_iter([offer, lane].into_iter().chain(self.mask));
        call_named(b, NAMES[meeting as usize].1, ty, &args)
    }

    pub fn lane(self, b: &mut Builder<'_, '_>) -> Value {
        let (thread, _) = work_items::thread_in_group(b);
        b.and(thread, i64::from(self.width - 1))
    }

    /// Waits for the other lanes, and orders memory among them.
    pub fn sync(self, b: &mut Builder<'_, '_>) {
        let zero = b.word(0);
        self.meet(b, Meeting::Sync, Type::VOID, zero, zero);
    }

    /// A bit for each lane that takes part and whose `vote` holds.
    pub fn ballot(self, b: &mut Builder<'_, '_>, vote: Value) -> Value {
        let offer = match b.as_bits(vote) {
            Some(bit) => b.word(bit as u32),
            None => b.cast(Cast::ZExt, vote, Type::I32),
        };
        let (ty, zero) = (b.types.int(self.width), b.word(0));
        self.meet(b, Meeting::Ballot, ty, offer, zero)
    }

    pub fn active(self, b: &mut Builder<'_, '_>) -> Value {
        let yes = b.int(Type::BOOL, 1);
        self.ballot(b, yes)
    }

    pub fn any(self, b: &mut Builder<'_, '_>, vote: Value) -> Value {
        let ballot = self.ballot(b, vote);
        b.compare(Predicate::Ne, ballot, 0)
    }

    pub fn all(self, b: &mut Builder<'_, '_>, vote: Value) -> Value {
        let against = b.xor(vote, 1);
        let ballot = self.ballot(b, against);
        b.compare(Predicate::Eq, ballot, 0)
    }

    /// Whether all lanes vote alike.
    pub fn agree(self, b: &mut Builder<'_, '_>, vote: Value) -> Value {
        let (any, all) = (self.any(b, vote), self.all(b, vote));
        b.compare(Predicate::Eq, any, all)
    }

    /// The `value` of `lane`, modulo the width. It is undefined if that lane takes no part.
    pub fn shuffle(self, b: &mut Builder<'_, '_>, value: Value, lane: Value) -> Value {
        let ty = b.ty(value);
        let lane = b.and(lane, i64::from(self.width - 1));
        let size = b.types.bits(ty) as u32;
        let (own, padded) = (b.types.int(size), b.types.int(size.next_multiple_of(32)));
        let is_pointer = b.types.is_pointer(ty);
        let bits = if is_pointer { b.cast(Cast::PtrToInt, value, own) } else { b.bitcast(value, own) };
        let bits = b.zext_or_trunc(bits, padded);
        let moved = (0..i64::from(size)).step_by(32).fold(b.zero(padded), |moved, start| {
            let shifted = b.lshr(bits, start);
            let word = b.zext_or_trunc(shifted, Type::I32);
            let word = self.meet(b, Meeting::Shuffle, Type::I32, word, lane);
            let word = b.zext_or_trunc(word, padded);
            let placed = b.shl(word, start);
            b.or(moved, placed)
        });
        let moved = b.zext_or_trunc(moved, own);
        if is_pointer { b.cast(Cast::IntToPtr, moved, ty) } else { b.bitcast(moved, ty) }
    }

    /// The `value` of the lowest lane that takes part.
    pub fn first(self, b: &mut Builder<'_, '_>, value: Value) -> Value {
        let active = self.active(b);
        let lane = bits::zeros(b, "llvm.cttz", active);
        self.shuffle(b, value, lane)
    }

    /// Lets `step` take in each lane that takes part, from the lowest up: the state so far, the lane, and its `value`.
    pub fn fold(
        self,
        b: &mut Builder<'_, '_>,
        value: Value,
        start: Value,
        step: impl FnOnce(&mut Builder<'_, '_>, Value, Value, Value) -> Value,
    ) -> Value {
        let (active, first) = (self.active(b), b.word(0));
        b.do_while(&[start, first], |b, state| {
            let (sum, lane) = (state[0], state[1]);
            let theirs = self.shuffle(b, value, lane);
            let with = step(b, sum, lane, theirs);
            let takes_part = bits::has_bit(b, active, lane);
            let next = b.add(lane, 1);
            (b.compare(Predicate::Ult, next, i64::from(self.width)), vec![b.select(takes_part, with, sum), next])
        })[0]
    }

    /// Combines the lanes' values in their order, so that each lane gets the same bits.
    pub fn reduce(self, b: &mut Builder<'_, '_>, value: Value, how: Combine) -> Value {
        let active = self.active(b);
        let lowest = bits::zeros(b, "llvm.cttz", active);
        self.fold(b, value, value, |b, sum, lane, theirs| {
            let with = match how {
                Combine::Binary(op) => b.binary(op, sum, theirs),
                Combine::Function(op) => b.spirv(b.ty(value), op, &[sum, theirs]),
            };
            let is_first = b.compare(Predicate::Eq, lane, lowest);
            b.select(is_first, theirs, with)
        })
    }
}

#[derive(Clone, Copy)]
pub enum Combine {
    Binary(Binary),
    Function(Std),
}

impl Combine {
    /// By LLVM's name for the operation, as in `atomicrmw`.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "add" => Self::Binary(Binary::Add),
            "fadd" => Self::Binary(Binary::FAdd),
            "and" => Self::Binary(Binary::And),
            "or" => Self::Binary(Binary::Or),
            "xor" => Self::Binary(Binary::Xor),
            "min" => Self::Function(Std::s_min),
            "max" => Self::Function(Std::s_max),
            "umin" => Self::Function(Std::u_min),
            "umax" => Self::Function(Std::u_max),
            "fmin" => Self::Function(Std::fmin),
            "fmax" => Self::Function(Std::fmax),
            _ => return None,
        })
    }

    pub fn signatures(self, [on_floats, on_ints]: [&'static str; 2]) -> &'static str {
        if matches!(self, Self::Binary(Binary::FAdd) | Self::Function(Std::fmin | Std::fmax)) {
            on_floats
        } else {
            on_ints
        }
    }
}
