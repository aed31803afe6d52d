//! Making constants and taking them apart. Constants are interned: equal ones are one value.

use super::{Flags, Float, Module, Op, Place, Type, TypeKind, Value, ValueData};

/// Shifts, lanes and indices are nearly all below this, and skip the hash table.
pub(super) const SMALL_WORDS: u64 = 64;

impl<'a> Module<'a> {
    #[inline]
    pub fn constant(&mut self, ty: Type, op: Op<'a>) -> Value {
        let (Type::I32, Op::Bits(small @ ..SMALL_WORDS)) = (ty, op) else { return self.intern_constant(ty, op) };
        self.small_words[small as usize].unwrap_or_else(|| {
            let word = self.intern_constant(ty, op);
            *self.small_words[small as usize].insert(word)
        })
    }

    #[inline(never)]
    fn intern_constant(&mut self, ty: Type, op: Op<'a>) -> Value {
        *self.constants.entry((ty, op)).or_insert_with(|| {
            self.values.push(ValueData { op, ty, place: Place::NOWHERE, flags: Flags::empty(), is_constant: true })
        })
    }

    /// Follows a pass that has changed constants in place. Of those that became equal, the oldest is found.
    pub fn intern_constants_again(&mut self) {
        self.small_words.fill(None);
        let constants = self.values.iter().rev().filter(|(_, data)| data.is_constant);
        self.constants = constants.map(|(value, data)| ((data.ty, data.op), value)).collect();
    }

    /// The integer `value`, sign-extended or truncated to `ty`, in every lane.
    pub fn int(&mut self, ty: Type, value: i64) -> Value {
        if ty == Type::I32 {
            return self.word(value as u32);
        }
        let words = self.types.bits(self.types.scalar(ty)).div_ceil(64) as usize;
        if words <= 1 {
            return self.bits(ty, &[value as u64]);
        }
        let mut extended = vec![(value >> 63) as u64; words];
        extended[0] = value as u64;
        self.bits(ty, &extended)
    }

    /// An `i32`.
    #[inline]
    pub fn word(&mut self, value: u32) -> Value {
        self.constant(Type::I32, Op::Bits(value.into()))
    }

    /// The integer or float with these bits, lowest word first, zero-extended or truncated, in every lane.
    pub fn bits(&mut self, ty: Type, words: &[u64]) -> Value {
        if let (Type::I32, &[word]) = (ty, words) {
            return self.word(word as u32);
        }
        let scalar = self.types.scalar(ty);
        let width = self.types.bits(scalar);
        let word = |position: usize| {
            let kept = width.saturating_sub(64 * position as u64).min(64) as u32;
            words.get(position).map_or(0, |word| word & u64::MAX.unbounded_shr(64 - kept))
        };
        let op = match width {
            ..=64 => Op::Bits(word(0)),
            _ => Op::WideBits(self.arena.alloc_slice_fill_with(width.div_ceil(64) as usize, word)),
        };
        let lane = self.constant(scalar, op);
        self.splat_constant(ty, lane)
    }

    /// The `half`, `bfloat`, `float` or `double` nearest to `value`, in every lane.
    pub fn float(&mut self, ty: Type, value: f64) -> Value {
        let bits = match self.types.float(ty) {
            Some(Float::Half) => half::f16::from_f64(value).to_bits().into(),
            Some(Float::BFloat) => half::bf16::from_f64(value).to_bits().into(),
            Some(Float::Single) => (value as f32).to_bits().into(),
            _ => value.to_bits(),
        };
        self.bits(ty, &[bits])
    }

    /// `lane` in every lane of `ty`, or `lane` itself if `ty` is no vector.
    pub fn splat_constant(&mut self, ty: Type, lane: Value) -> Value {
        match self.types.lanes(ty) {
            Some(lanes) => self.constant(ty, Op::Composite(self.arena.alloc_slice_fill_copy(lanes as usize, lane))),
            None => lane,
        }
    }

    pub fn zero(&mut self, ty: Type) -> Value {
        match self.types[ty] {
            TypeKind::Int(_) | TypeKind::SignedInt(_) | TypeKind::Float(_) => self.bits(ty, &[]),
            _ => self.constant(ty, Op::Zero),
        }
    }

    pub fn undef(&mut self, ty: Type) -> Value {
        self.constant(ty, Op::Undef)
    }

    /// The bits of a scalar constant of at most 64 bits.
    #[inline]
    pub fn as_bits(&self, value: Value) -> Option<u64> {
        if let Op::Bits(bits) = self[value].op { Some(bits) } else { None }
    }

    /// The same, sign-extended.
    #[inline]
    pub fn as_signed(&self, value: Value) -> Option<i64> {
        let bits = self.as_bits(value)?;
        let unused = 64 - self.types.bits(self.ty(value)) as u32;
        Some((bits << unused) as i64 >> unused)
    }

    /// The text of a constant string, up to its terminator.
    pub fn string_at(&self, mut pointer: Value) -> Option<super::Name<'a>> {
        let mut start = 0i64;
        let initializer = loop {
            match self.op(pointer) {
                Op::Cast { op: super::Cast::Bitcast | super::Cast::AddrSpace, value } => pointer = value,
                Op::Address { base, offset } if offset.terms.is_empty() => {
                    pointer = base;
                    start = start.wrapping_add(offset.bytes);
                }
                Op::Global(global) if self[global].kind == super::GlobalKind::Constant => {
                    break self[global].initializer;
                }
                _ => break None,
            }
        };
        let bytes = match initializer.map(|initializer| self.op(initializer)) {
            Some(Op::Data(bytes)) => usize::try_from(start).ok().and_then(|start| bytes.get(start..)),
            Some(Op::Zero) => Some(&[][..]),
            _ => None,
        };
        bytes?.split(|&byte| byte == 0).next().map(super::Name)
    }

    pub fn is_undefined(&self, value: Value) -> bool {
        matches!(self[value].op, Op::Undef | Op::Poison)
    }

    /// The member or lane at `position`, if `value` is a constant or is built from its members.
    pub fn known_member(&mut self, value: Value, position: u32) -> Option<Value> {
        let (_, ty, offset) = self.types.member(self.ty(value), position)?;
        match self[value].op {
            Op::Composite(members) => members.get(position as usize).copied(),
            Op::Zero => Some(self.zero(ty)),
            op @ (Op::Undef | Op::Poison) => Some(self.constant(ty, op)),
            Op::Data(bytes) => {
                let size = self.types.store_size(ty) as usize;
                let start = (offset / self.types.size(ty)) as usize * size;
                let bits = bytes.get(start..start + size)?.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte));
                Some(self.constant(ty, Op::Bits(bits)))
            }
            _ => None,
        }
    }
}
