//! Reads an index as a sum of scaled terms, as far as that is exact.

use smallvec::SmallVec;

use crate::datalog::offsets::Scaled;
use crate::ir::{Binary, Cast, Flags, Module, Offset, Op, Term, Value};

/// How many instructions deep an index is looked into.
const DEPTH: u32 = 4;
/// An offset of fewer bytes than this is far from wrapping.
const SMALL: u32 = 1 << 24;

/// An offset, modulo 2^32: Vulkan's buffers are smaller than that.
#[derive(Clone, Debug, Default)]
pub struct Sum {
    pub bytes: i32,
    pub terms: SmallVec<[Scaled; 4]>,
    /// Some part has lost its high bits, so that no part can be divided by an element's size alone.
    pub wraps: bool,
}

impl Sum {
    pub fn add_bytes(&mut self, bytes: i64) {
        self.bytes = self.low_word(i64::from(self.bytes).wrapping_add(bytes));
    }

    /// Adds the signed `index` times `scale`.
    pub fn add(&mut self, module: &Module<'_>, mut index: Value, scale: i64) {
        let mut scale = self.low_word(scale);
        for _ in 0..DEPTH {
            let Some((inner, factor, addend)) = linear(module, index) else { break };
            // A large part stays inside the index, where it cancels before it is scaled.
            let small = |part: i32| part.checked_mul(scale).filter(|bytes| bytes.unsigned_abs() < SMALL);
            let (Some(inner_scale), Some(bytes)) = (small(factor), small(addend)) else { break };
            self.add_bytes(bytes.into());
            index = inner;
            scale = inner_scale;
        }
        if let Some(constant) = module.as_signed(index) {
            self.add_bytes(constant.wrapping_mul(scale.into()));
        } else if scale != 0 && !module.is_undefined(index) {
            // A shift costs an instruction, which only an offset in bytes is worth.
            let shift = if scale.unsigned_abs() < 4 { trailing_zeros(module, index, DEPTH).min(4) } else { 0 };
            let most = greatest(module, index, DEPTH).map(|most| most >> shift);
            // The shift takes bit 31 for a sign, which it is not in a count of bytes past 2 GB.
            self.wraps |= shift > 0 && most.is_none();
            self.terms.push(Scaled { value: index, shift, scale: scale << shift, most });
        }
    }

    fn low_word(&mut self, number: i64) -> i32 {
        self.wraps |= i32::try_from(number).is_err();
        number as i32
    }
}

/// Whether the address `inst` may wrap around the address space, and come back to its object from the other side.
///
/// With 32-bit pointers LLVM relies on that: it makes `table[i]` of `table[i - 0x40000000]`, without `inbounds`.
pub fn may_wrap(module: &Module<'_>, inst: Value, offset: &Offset<'_>) -> bool {
    let promises = Flags::IN_BOUNDS | Flags::NO_SIGNED_WRAP | Flags::NO_UNSIGNED_WRAP;
    let is_small = |bytes: i64| bytes.unsigned_abs() < SMALL.into();
    let is_bounded = |term: &Term| {
        greatest(module, term.index, DEPTH).is_some_and(|most| is_small(term.scale.saturating_mul(most.into())))
    };
    module.types.bits(module.ty(inst)) <= 32
        && !module[inst].flags.intersects(promises)
        && !(is_small(offset.bytes) && offset.terms.iter().all(is_bounded))
}

/// `value` as `inner * factor + addend`, where that holds without wrapping.
fn linear(module: &Module<'_>, value: Value) -> Option<(Value, i32, i32)> {
    let data = &module[value];
    let bits = module.types.bits(data.ty);
    match data.op {
        Op::Cast { op: Cast::SExt, value } => Some((value, 1, 0)),
        // An offset of 4 GB is none that a buffer has, so a 32-bit index may as well be signed.
        Op::Cast { op: Cast::ZExt, value } if module.types.bits(module.ty(value)) == 32 => Some((value, 1, 0)),
        Op::Binary { op, left, right } => {
            let constant = module.as_signed(right)?;
            let is_exact = bits == 64 || bits == 32 && data.flags.contains(Flags::NO_SIGNED_WRAP);
            match op {
                Binary::Add if bits >= 32 => Some((left, 1, constant as i32)),
                Binary::Or if bits >= 32 && is_disjoint(module, value, left, constant) => {
                    Some((left, 1, constant as i32))
                }
                Binary::Mul if is_exact && constant.unsigned_abs() < 1 << 20 => Some((left, constant as i32, 0)),
                Binary::Shl if is_exact && (0..20).contains(&constant) => Some((left, 1 << constant, 0)),
                _ => None,
            }
        }
        _ => None,
    }
}

fn is_disjoint(module: &Module<'_>, or: Value, left: Value, constant: i64) -> bool {
    module[or].flags.contains(Flags::DISJOINT)
        || (0..1 << trailing_zeros(module, left, DEPTH).min(31)).contains(&constant)
}

/// How many low bits of `value` are known to be zero.
pub fn trailing_zeros(module: &Module<'_>, value: Value, depth: u32) -> u32 {
    let of = |value| trailing_zeros(module, value, depth - 1);
    let known = match module.op(value) {
        Op::Bits(bits) => bits.trailing_zeros(),
        _ if depth == 0 => 0,
        Op::Cast { op: Cast::SExt | Cast::ZExt | Cast::Trunc, value } => of(value),
        Op::Select { then, otherwise, .. } => of(then).min(of(otherwise)),
        Op::Binary { op, left, right } => match op {
            Binary::Add | Binary::Sub | Binary::Or | Binary::Xor => of(left).min(of(right)),
            Binary::And => of(left).max(of(right)),
            Binary::Mul => of(left) + of(right),
            Binary::Shl => of(left) + module.as_bits(right).map_or(0, |shift| shift.min(64) as u32),
            _ => 0,
        },
        _ => 0,
    };
    known.min(module.types.bits(module.ty(value)) as u32 - 1)
}

/// The greatest that `value` can be, if it is known not to be negative.
fn greatest(module: &Module<'_>, value: Value, depth: u32) -> Option<u32> {
    let of = |value| greatest(module, value, depth - 1);
    let all_ones = |value| u64::MAX >> (64 - module.types.bits(module.ty(value)).min(64));
    let most = match module.op(value) {
        Op::Bits(bits) => bits,
        _ if depth == 0 => return None,
        Op::Cast { op: Cast::ZExt, value } => of(value).map_or(all_ones(value), u64::from),
        Op::Cast { op: Cast::SExt | Cast::Trunc, value } => of(value)?.into(),
        Op::Select { then, otherwise, .. } => of(then)?.max(of(otherwise)?).into(),
        Op::Binary { op: Binary::And, left, right } => [left, right].into_iter().filter_map(of).min()?.into(),
        Op::Binary { op: Binary::Or | Binary::Xor, left, right } => {
            (u64::from(of(left)? | of(right)?) + 1).next_power_of_two() - 1
        }
        Op::Binary { op: Binary::URem, right, .. } => of(right)?.checked_sub(1)?.into(),
        Op::Binary { op: Binary::LShr, left, right } => {
            of(left).map_or(all_ones(left), u64::from).checked_shr(module.as_bits(right)?.try_into().ok()?)?
        }
        _ => return None,
    };
    u32::try_from(most).ok().filter(|_| most <= all_ones(value) >> 1)
}
