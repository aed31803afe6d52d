//! Any number or vector as a run of bits, which `bitcast` and raw memory cut anew.

use std::collections::VecDeque;

use super::Rewriter;
use super::integer::Integer;
use crate::diagnostic::Result;
use crate::ir::{Builder, Cast, Type, Value};

/// Bits in scalars of any width, lowest first.
#[derive(Default)]
pub struct Bits {
    /// Integers, each with the number of its low bits that count. The others are zero.
    fields: VecDeque<(Value, u32)>,
    /// How many bits of the first field have been taken.
    taken: u32,
}

impl Bits {
    pub fn push(&mut self, field: Value, bits: u32) {
        self.fields.push_back((field, bits));
    }

    /// The next `bits` bits, zero-extended to `ty`. Zeros follow the last field.
    pub fn take(&mut self, b: &mut Builder<'_, '_>, bits: u32, ty: Type) -> Value {
        let mut result = b.zero(ty);
        let mut filled = 0;
        while filled < bits
            && let Some(&(field, width)) = self.fields.front()
        {
            let rest = b.lshr(field, i64::from(self.taken));
            let rest = b.zext_or_trunc(rest, ty);
            let placed = b.shl(rest, i64::from(filled));
            result = b.or(result, placed);
            let count = (width - self.taken).min(bits - filled);
            filled += count;
            self.taken += count;
            if self.taken == width {
                self.fields.pop_front();
                self.taken = 0;
            }
        }
        if self.taken == 0 { result } else { Integer::in_one(result, bits).masked(b).limbs[0] }
    }
}

impl Rewriter<'_, '_, '_> {
    pub(super) fn bitcast(&mut self, value: Value, to: Type) -> Result<Value> {
        let from = self.b.ty(value);
        let carrier = self.get(value)?;
        let [from_element, to_element] = [from, to].map(|ty| self.b.types.scalar(ty));
        let is_plain = |element| element != Type::BOOL && self.form(element).is_none();
        if from == to {
            return Ok(carrier);
        }
        if is_plain(from_element) && is_plain(to_element) && self.piece_count(from) == self.piece_count(to) {
            let piece_type = self.state.plan.piece(&mut self.b.types, to);
            let pieces = self.pieces(from, carrier);
            let pieces: Vec<Value> = pieces.into_iter().map(|piece| self.b.bitcast(piece, piece_type)).collect();
            return Ok(self.bundle(&pieces));
        }
        let mut bits = self.bits_of(from, carrier);
        Ok(self.take(&mut bits, to))
    }

    /// The bits of a scalar or a vector of type `ty`.
    pub(super) fn bits_of(&mut self, ty: Type, carrier: Value) -> Bits {
        let mut bits = Bits::default();
        let element = self.b.types.scalar(ty);
        for lane in self.lanes(ty, carrier) {
            let integer = self.lane_to_integer(element, lane);
            let width = integer.limb_bits(self.b);
            for (&limb, start) in integer.limbs.iter().zip((0..integer.bits).step_by(width as usize)) {
                bits.push(limb, width.min(integer.bits - start));
            }
        }
        bits
    }

    /// The carrier of a scalar or a vector of type `ty`, from the next bits.
    pub(super) fn take(&mut self, bits: &mut Bits, ty: Type) -> Value {
        let element = self.b.types.scalar(ty);
        let total = self.b.types.bits(element) as u32;
        let int = self.integer_type(element);
        let limb = self.limb_type(int, 1);
        let width = self.b.types.bits(limb) as u32;
        let lanes = (0..self.b.types.lanes(ty).unwrap_or(1)).map(|_| {
            let limbs =
                (0..total).step_by(width as usize).map(|start| bits.take(self.b, width.min(total - start), limb));
            let integer = Integer { limbs: limbs.collect(), bits: total };
            self.integer_to_lane(element, &integer)
        });
        let lanes: Vec<Value> = lanes.collect();
        self.join(ty, &lanes, 1)
    }

    /// The integer that has the bits of a pointer or a float of the target; any other type itself.
    fn integer_type(&mut self, element: Type) -> Type {
        let bits = self.b.types.bits(element) as u32;
        if self.form(element).is_some() { element } else { self.b.types.int(bits) }
    }

    /// Where the device lacks the integer of a float's width, a vector of two stands in between.
    fn lane_to_integer(&mut self, element: Type, lane: Value) -> Integer {
        let int = self.integer_type(element);
        let carrier = match element {
            _ if element == int => lane,
            _ if self.b.types.is_pointer(element) => self.b.cast(Cast::PtrToInt, lane, int),
            _ if self.form(int).is_none() => self.b.bitcast(lane, int),
            Type::F16 => {
                let pair = self.b.types.vector(element, 2);
                let zero = self.b.zero(element);
                let pair = self.b.composite(pair, &[lane, zero]);
                self.b.bitcast(pair, Type::I32)
            }
            _ => {
                let pair = self.b.types.vector(Type::I32, 2);
                let pair = self.b.bitcast(lane, pair);
                return Integer { limbs: self.b.lanes_of(pair).into(), bits: 64 };
            }
        };
        self.integer(int, carrier)
    }

    fn integer_to_lane(&mut self, element: Type, integer: &Integer) -> Value {
        let int = self.integer_type(element);
        match element {
            _ if element == int => self.pack(element, integer),
            _ if self.b.types.is_pointer(element) => self.b.cast(Cast::IntToPtr, integer.limbs[0], element),
            _ if self.form(int).is_none() => self.b.bitcast(integer.limbs[0], element),
            Type::F16 => {
                let pair = self.b.types.vector(element, 2);
                let pair = self.b.bitcast(integer.limbs[0], pair);
                self.b.extract(pair, 0)
            }
            _ => {
                let pair = self.b.types.vector(Type::I32, 2);
                let pair = self.b.composite(pair, &integer.limbs);
                self.b.bitcast(pair, element)
            }
        }
    }
}
