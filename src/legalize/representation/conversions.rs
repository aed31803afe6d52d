//! Between carriers and [`Integer`]s, and casts from one kind of number to another.

use super::Rewriter;
use super::integer::Integer;
use super::plan::with_lanes;
use crate::diagnostic::Result;
use crate::ir::{Binary, Builder, Cast, Op, Predicate, Space, Type, Value};
use crate::rules::legalize::representation::Form;

impl Rewriter<'_, '_, '_> {
    /// The type of each limb of the number `element` in `lanes` lanes. A boolean computes in a word.
    pub(super) fn limb_type(&mut self, element: Type, lanes: u32) -> Type {
        let limb = match self.form(element) {
            Some(Form::Limbs { width, .. }) => self.b.types.int(width),
            _ if element == Type::BOOL => Type::I32,
            _ => element,
        };
        with_lanes(&mut self.b.types, limb, lanes)
    }

    /// The bits in `piece`, which carries one or several lanes of `element`.
    pub(super) fn integer(&mut self, element: Type, piece: Value) -> Integer {
        let bits = self.b.types.bits(element) as u32;
        if let Some(Form::Limbs { count, .. }) = self.form(element) {
            return Integer { limbs: self.unbundle(piece, count).into(), bits };
        }
        if element != Type::BOOL {
            return Integer::in_one(piece, bits);
        }
        let words = self.b.module.types.like(self.b.module.ty(piece), Type::I32);
        let one = self.b.int(words, 1);
        Integer::in_one(self.b.select(piece, one, 0), bits)
    }

    /// The reverse of [`Self::integer`].
    pub(super) fn pack(&mut self, element: Type, integer: &Integer) -> Value {
        if element == Type::BOOL {
            self.b.compare(Predicate::Ne, integer.limbs[0], 0)
        } else {
            self.bundle(&integer.limbs)
        }
    }

    /// The carrier of the constant with these bits.
    pub(super) fn number(&mut self, ty: Type, words: &[u64]) -> Value {
        let limb = self.limb_type(ty, 1);
        let starts = (0..self.b.types.bits(ty) as usize).step_by(self.b.types.bits(limb) as usize);
        let limbs: Vec<Value> = starts.map(|start| self.b.bits(limb, &[words[start / 64] >> (start % 64)])).collect();
        self.bundle(&limbs)
    }

    /// An index or a length of type `ty` as one integer that the target has.
    pub(super) fn index(&mut self, ty: Type, carrier: Value, is_signed: bool) -> Value {
        let integer = self.integer(ty, carrier);
        if is_signed && integer.limbs.len() == 1 { integer.sign_filled(self.b).limbs[0] } else { integer.limbs[0] }
    }

    /// Casts `piece`, which carries `lanes` lanes of `from`, to as many of `to`.
    pub(super) fn convert(&mut self, op: Cast, piece: Value, (from, to): (Type, Type), lanes: u32) -> Result<Value> {
        let is_signed = matches!(op, Cast::SExt | Cast::SiToFp);
        let is_plain = |ty| ty != Type::BOOL && self.form(ty).is_none();
        let from_is_plain = is_plain(from);
        let to_is_plain = is_plain(to);
        for ty in [from, to] {
            self.check_format(ty)?;
        }
        let limb = self.limb_type(to, lanes);
        let bits = self.b.types.bits(to) as u32;
        if from_is_plain && to_is_plain {
            return Ok(self.b.cast(op, piece, limb));
        }
        if from == Type::BOOL && to_is_plain && op != Cast::IntToPtr {
            let one = match self.b.types.float(to) {
                Some(_) => self.b.float(limb, if is_signed { -1.0 } else { 1.0 }),
                None => self.b.int(limb, if is_signed { -1 } else { 1 }),
            };
            return Ok(self.b.select(piece, one, 0));
        }
        let integer = match op {
            Cast::UiToFp | Cast::SiToFp => {
                let integer = self.integer(from, piece);
                return Ok(integer_to_float(self.b, &integer, is_signed, limb));
            }
            Cast::IntToPtr => {
                let address = self.integer(from, piece).limbs[0];
                return Ok(self.b.cast(op, address, limb));
            }
            Cast::FpToUi | Cast::FpToSi => float_to_integer(self.b, op, piece, limb, bits).masked(self.b),
            Cast::PtrToInt => {
                let space = self.b.types.space(from).unwrap_or(Space::FUNCTION);
                let width = if self.b.types.layout.pointer(space).bits > 32 && bits > 32 { 64 } else { 32 };
                let address = self.b.types.int(width);
                Integer::in_one(self.b.cast(op, piece, address), width).resize(self.b, false, limb, bits)
            }
            _ => {
                let integer = self.integer(from, piece);
                let limb = if to == Type::BOOL { integer.limb_type(self.b) } else { limb };
                integer.resize(self.b, is_signed, limb, bits)
            }
        };
        Ok(self.pack(to, &integer))
    }

    /// Refuses to compute in a float format that is only carried as bits.
    pub(super) fn check_format(&self, element: Type) -> Result<()> {
        if self.form(element).is_some() && self.b.types.float(element).is_some() {
            return Err(self.refuse(element, "arithmetic").help("compute in `float` or `double`"));
        }
        Ok(())
    }
}

fn scaled(b: &mut Builder<'_, '_>, value: Value, exponent: i32) -> Value {
    let factor = b.module.float(b.module.ty(value), 2f64.powi(exponent));
    if exponent == 0 { value } else { b.binary(Binary::FMul, value, factor) }
}

fn negated_if(b: &mut Builder<'_, '_>, condition: Value, value: Value) -> Value {
    let negated = b.push(b.ty(value), Op::Negate(value));
    b.select(condition, negated, value)
}

/// Takes limbs off the top. Each step is exact, as it only removes leading bits.
fn float_to_integer(b: &mut Builder<'_, '_>, op: Cast, value: Value, limb: Type, bits: u32) -> Integer {
    let width = b.types.bits(b.types.scalar(limb)) as i32;
    if bits <= width as u32 {
        return Integer::in_one(b.cast(op, value, limb), bits);
    }
    let (ty, end) = if b.ty(value) == Type::F64 { (Type::F64, f64::MAX_EXP) } else { (Type::F32, f32::MAX_EXP) };
    let value = b.cast(Cast::FpExt, value, ty);
    let is_negative = b.compare(Predicate::FOlt, value, 0);
    let mut rest = negated_if(b, is_negative, value);
    let mut integer = Integer { limbs: vec![b.zero(limb); bits.div_ceil(width as u32) as usize].into(), bits };
    for (position, start) in (0..end.min(bits as i32)).step_by(width as usize).enumerate().rev() {
        let high = scaled(b, rest, -start);
        integer.limbs[position] = b.cast(Cast::FpToUi, high, limb);
        let taken = b.cast(Cast::UiToFp, integer.limbs[position], ty);
        let taken = scaled(b, taken, start);
        rest = b.binary(Binary::FSub, rest, taken);
    }
    if op == Cast::FpToSi { integer.negated_if(b, is_negative) } else { integer }
}

fn integer_to_float(b: &mut Builder<'_, '_>, integer: &Integer, is_signed: bool, ty: Type) -> Value {
    let integer = if is_signed { integer.sign_filled(b) } else { integer.clone() };
    if let [limb] = integer.limbs[..] {
        return b.cast(if is_signed { Cast::SiToFp } else { Cast::UiToFp }, limb, ty);
    }
    // What a float must round is already infinite as a half, so nothing is rounded twice.
    let work = if ty == Type::F64 { ty } else { Type::F32 };
    let value = if is_signed {
        let (is_negative, magnitude) = integer.magnitude(b);
        let value = magnitude_to_float(b, magnitude, work);
        negated_if(b, is_negative, value)
    } else {
        magnitude_to_float(b, integer, work)
    };
    b.cast(Cast::FpTrunc, value, ty)
}

/// Shifts the highest set bit to the top, and converts the top with one rounding, in which its lowest
/// bit stands for all that is dropped.
fn magnitude_to_float(b: &mut Builder<'_, '_>, mut integer: Integer, ty: Type) -> Value {
    let limb = integer.limb_type(b);
    let width = integer.limb_bits(b);
    let room = integer.room(b);
    let any_set = |b: &mut Builder<'_, '_>, limbs: &[Value]| {
        let zero = b.zero(limb);
        let all = limbs.iter().fold(zero, |all, &limb| b.or(all, limb));
        b.compare(Predicate::Ne, all, 0)
    };
    let kept = if ty == Type::F64 { 64 / width } else { 1 };
    let mut exponent = b.word(room - kept * width);
    for step in (0..=(room - 1).ilog2()).rev().map(|log| 1 << log) {
        let distance = b.int(limb, step.into());
        let rest = b.int(limb, (room - step).into());
        let leading = integer.shift(b, Binary::LShr, rest);
        let raised = integer.shift(b, Binary::Shl, distance);
        let is_occupied = any_set(b, &leading.limbs);
        let lower = b.sub(exponent, i64::from(step));
        integer = Integer::select(b, is_occupied, &integer, &raised);
        exponent = b.select(is_occupied, exponent, lower);
    }
    let (dropped, top) = integer.limbs.split_at(integer.limbs.len() - kept as usize);
    let is_inexact = any_set(b, dropped);
    let one = b.int(limb, 1);
    let sticky = b.select(is_inexact, one, 0);
    let lowest = b.or(top[0], sticky);
    let mut value = b.cast(Cast::UiToFp, lowest, ty);
    if let Some(&high) = top.get(1) {
        let high = b.cast(Cast::UiToFp, high, ty);
        let high = scaled(b, high, 32);
        value = b.binary(Binary::FAdd, high, value);
    }
    let factor = power_of_two(b, exponent, ty);
    b.binary(Binary::FMul, value, factor)
}

/// Two to the power of the `i32`, or the greatest power where that is out of range either way.
fn power_of_two(b: &mut Builder<'_, '_>, exponent: Value, ty: Type) -> Value {
    let (bias, position) = if ty == Type::F64 { (1023, 20) } else { (127, 23) };
    let biased = b.add(exponent, bias);
    let is_in_range = b.compare(Predicate::Ult, biased, 2 * bias);
    let biased = b.select(is_in_range, biased, 2 * bias);
    let mut bits = b.shl(biased, position);
    if ty == Type::F64 {
        let pair = b.types.vector(Type::I32, 2);
        let zero = b.word(0);
        bits = b.composite(pair, &[zero, bits]);
    }
    b.bitcast(bits, ty)
}
