//! Arithmetic on an integer of any width, in limbs that the target has.

use smallvec::{SmallVec, smallvec};

use crate::ir::{Binary, Builder, Predicate, Type, Value};

type Limbs = SmallVec<[Value; 4]>;

/// `bits` bits, zero-extended to limbs of one type, lowest first. A lone limb may be a vector.
#[derive(Clone)]
pub struct Integer {
    pub limbs: Limbs,
    pub bits: u32,
}

impl Integer {
    pub fn in_one(limb: Value, bits: u32) -> Self {
        Self { limbs: smallvec![limb], bits }
    }

    pub fn limb_type(&self, b: &Builder<'_, '_>) -> Type {
        b.ty(self.limbs[0])
    }

    pub fn limb_bits(&self, b: &Builder<'_, '_>) -> u32 {
        b.types.bits(b.types.scalar(self.limb_type(b))) as u32
    }

    /// The bits of all limbs together.
    pub fn room(&self, b: &Builder<'_, '_>) -> u32 {
        self.limb_bits(b) * self.limbs.len() as u32
    }

    pub fn top(&self) -> Value {
        self.limbs[self.limbs.len() - 1]
    }

    fn with(&self, limbs: impl IntoIterator<Item = Value>) -> Self {
        Self { limbs: limbs.into_iter().collect(), bits: self.bits }
    }

    fn map_top(mut self, change: impl FnOnce(Value) -> Value) -> Self {
        let position = self.limbs.len() - 1;
        self.limbs[position] = change(self.limbs[position]);
        self
    }

    fn zip(&self, other: &Self, mut combine: impl FnMut(Value, Value) -> Value) -> Self {
        self.with(self.limbs.iter().zip(&other.limbs).map(|(&left, &right)| combine(left, right)))
    }

    /// Clears the spare bits.
    pub fn masked(self, b: &mut Builder<'_, '_>) -> Self {
        let spare = self.room(b) - self.bits;
        let width = self.limb_bits(b);
        if spare == 0 { self } else { self.map_top(|top| b.and(top, (u64::MAX >> (64 - width + spare)) as i64)) }
    }

    /// The same signed number in all the bits of its limbs.
    pub fn sign_filled(&self, b: &mut Builder<'_, '_>) -> Self {
        let bits = self.room(b);
        let spare = i64::from(self.room(b) - self.bits);
        let filled = Self { bits, ..self.clone() };
        if spare == 0 {
            return filled;
        }
        filled.map_top(|top| {
            let raised = b.shl(top, spare);
            b.ashr(raised, spare)
        })
    }

    /// Extends or truncates to `bits` in limbs of type `limb`. All integers of several limbs have the same.
    pub fn resize(&self, b: &mut Builder<'_, '_>, is_signed: bool, limb: Type, bits: u32) -> Self {
        let extends_sign = is_signed && bits > self.bits;
        let source = if extends_sign { self.sign_filled(b) } else { self.clone() };
        let width = b.types.bits(b.types.scalar(limb)) as u32;
        let count = bits.div_ceil(width) as usize;
        let convert = |&old: &Value| if extends_sign { b.sext_or_trunc(old, limb) } else { b.zext_or_trunc(old, limb) };
        let mut resized = Self { limbs: source.limbs.iter().take(count).map(convert).collect(), bits };
        if resized.limbs.len() < count {
            let fill = if extends_sign { b.ashr(resized.top(), i64::from(width - 1)) } else { b.zero(limb) };
            resized.limbs.resize(count, fill);
        }
        if extends_sign || bits < self.bits { resized.masked(b) } else { resized }
    }

    pub fn select(b: &mut Builder<'_, '_>, condition: Value, then: &Self, otherwise: &Self) -> Self {
        then.zip(otherwise, |then, otherwise| b.select(condition, then, otherwise))
    }

    pub fn binary(&self, b: &mut Builder<'_, '_>, op: Binary, other: &Self) -> Self {
        let result = match op {
            Binary::And | Binary::Or | Binary::Xor => return self.zip(other, |left, right| b.binary(op, left, right)),
            // A shift too far gives any bits at all, so only a known distance leaves the spare ones clear.
            Binary::LShr if b[other.limbs[0]].is_constant => return self.in_all_bits(b, op, other),
            Binary::UDiv | Binary::URem => return self.in_all_bits(b, op, other),
            Binary::AShr => self.sign_filled(b).in_all_bits(b, op, other),
            Binary::SDiv | Binary::SRem => {
                let divisor = other.sign_filled(b);
                self.sign_filled(b).in_all_bits(b, op, &divisor)
            }
            _ => self.in_all_bits(b, op, other),
        };
        Self { bits: self.bits, ..result }.masked(b)
    }

    /// The operation as if the spare bits belonged to the number.
    fn in_all_bits(&self, b: &mut Builder<'_, '_>, op: Binary, other: &Self) -> Self {
        match op {
            _ if self.limbs.len() == 1 => self.zip(other, |left, right| b.binary(op, left, right)),
            Binary::Add | Binary::Sub => self.carry_through(b, op, other),
            Binary::Mul => self.multiply(b, other),
            Binary::Shl | Binary::LShr | Binary::AShr => self.shift(b, op, other.limbs[0]),
            Binary::UDiv => self.divide(b, other).0,
            Binary::URem => self.divide(b, other).1,
            _ => {
                let (is_negative, dividend) = self.magnitude(b);
                let (is_by_negative, divisor) = other.magnitude(b);
                let (quotient, remainder) = dividend.divide(b, &divisor);
                if op == Binary::SRem {
                    return remainder.negated_if(b, is_negative);
                }
                let signs_differ = b.xor(is_negative, is_by_negative);
                quotient.negated_if(b, signs_differ)
            }
        }
    }

    /// Whether a number without spare bits is negative, and its absolute value.
    pub fn magnitude(&self, b: &mut Builder<'_, '_>) -> (Value, Self) {
        let is_negative = b.compare(Predicate::Slt, self.top(), 0);
        (is_negative, self.negated_if(b, is_negative))
    }

    pub fn negated_if(&self, b: &mut Builder<'_, '_>, condition: Value) -> Self {
        let zero = b.module.zero(self.limb_type(b));
        let negated = self.with(self.limbs.iter().map(|_| zero)).carry_through(b, Binary::Sub, self);
        Self::select(b, condition, &negated, self)
    }

    fn carry_through(&self, b: &mut Builder<'_, '_>, op: Binary, other: &Self) -> Self {
        let mut carry = b.module.zero(self.limb_type(b));
        let mut remaining = self.limbs.len();
        self.zip(other, |left, right| {
            remaining -= 1;
            let (result, first) = with_carry(b, op, left, right, remaining > 0);
            let (result, second) = with_carry(b, op, result, carry, remaining > 0);
            carry = b.or(first, second);
            result
        })
    }

    fn multiply(&self, b: &mut Builder<'_, '_>, other: &Self) -> Self {
        let count = self.limbs.len();
        let zero = b.module.zero(self.limb_type(b));
        let mut product = self.with(self.limbs.iter().map(|_| zero));
        for (row, &left) in self.limbs.iter().enumerate() {
            let mut carry = zero;
            for (position, &right) in (row..count).zip(&other.limbs) {
                let has_next = position + 1 < count;
                let low = b.mul(left, right);
                let high = if has_next { high_product(b, left, right) } else { zero };
                let (sum, first) = with_carry(b, Binary::Add, product.limbs[position], low, has_next);
                let (sum, second) = with_carry(b, Binary::Add, sum, carry, has_next);
                let carries = b.add(first, second);
                product.limbs[position] = sum;
                carry = b.add(high, carries);
            }
        }
        product
    }

    /// Moves whole limbs, one power of two at a time, and then bits.
    pub fn shift(&self, b: &mut Builder<'_, '_>, op: Binary, amount: Value) -> Self {
        let width = i64::from(self.limb_bits(b));
        let is_left = op == Binary::Shl;
        let fill = if op == Binary::AShr { b.ashr(self.top(), width - 1) } else { b.module.zero(self.limb_type(b)) };
        let moved = |number: &Self, limbs: usize| {
            let source = |position: usize| if is_left { position.wrapping_sub(limbs) } else { position + limbs };
            number.with((0..number.limbs.len()).map(|position| *number.limbs.get(source(position)).unwrap_or(&fill)))
        };
        let mut number = self.clone();
        for limbs in (0..).map(|log| 1 << log).take_while(|&limbs| limbs < self.limbs.len()) {
            let bit = b.and(amount, limbs as i64 * width);
            let applies = b.compare(Predicate::Ne, bit, 0);
            number = Self::select(b, applies, &moved(&number, limbs), &number);
        }
        let (own_way, other_way) = if is_left { (Binary::Shl, Binary::LShr) } else { (Binary::LShr, Binary::Shl) };
        let bits = b.and(amount, width - 1);
        // A shift by the whole width is undefined, so an unknown distance is covered in two steps.
        let first_step = match b.as_bits(bits) {
            Some(0) => return number,
            known => b.module.int(self.limb_type(b), known.is_none().into()),
        };
        let whole = b.sub(width, first_step);
        let rest = b.sub(whole, bits);
        number.zip(&moved(&number, 1), |limb, neighbour| {
            let kept = b.binary(own_way, limb, bits);
            let carried = b.binary(other_way, neighbour, first_step);
            let carried = b.binary(other_way, carried, rest);
            b.or(kept, carried)
        })
    }

    /// Unsigned long division, a bit each round. The dividend shifts out as the quotient shifts in.
    fn divide(&self, b: &mut Builder<'_, '_>, divisor: &Self) -> (Self, Self) {
        let count = self.limbs.len();
        let ty = self.limb_type(b);
        let zero = b.zero(ty);
        let one = b.int(ty, 1);
        let rounds = b.module.word(self.room(b));
        let initial: Vec<Value> = self.limbs.iter().copied().chain((0..count).map(|_| zero)).chain([rounds]).collect();
        let halves =
            |limbs: &[Value]| (self.with(limbs[..count].to_vec()), self.with(limbs[count..2 * count].to_vec()));
        halves(&b.do_while(&initial, |b, state| {
            let (mut quotient, remainder) =
                halves(&self.with(state[..2 * count].to_vec()).shift(b, Binary::Shl, one).limbs);
            let is_short = remainder.compare_limbs(b, Predicate::Ult, divisor);
            let reduced = remainder.carry_through(b, Binary::Sub, divisor);
            let remainder = Self::select(b, is_short, &remainder, &reduced);
            let bit = b.select(is_short, zero, one);
            quotient.limbs[0] = b.or(quotient.limbs[0], bit);
            let rounds = b.sub(state[2 * count], 1);
            (b.compare(Predicate::Ne, rounds, 0), [&quotient.limbs[..], &remainder.limbs, &[rounds]].concat())
        }))
    }

    pub fn compare(&self, b: &mut Builder<'_, '_>, predicate: Predicate, other: &Self) -> Value {
        if unsigned(predicate) == predicate {
            return self.compare_limbs(b, predicate, other);
        }
        let other = other.sign_filled(b);
        self.sign_filled(b).compare_limbs(b, predicate, &other)
    }

    /// The highest limbs that differ decide, and only the top ones have a sign.
    fn compare_limbs(&self, b: &mut Builder<'_, '_>, predicate: Predicate, other: &Self) -> Value {
        let predicate_at =
            |position: usize| if position + 1 == self.limbs.len() { predicate } else { unsigned(predicate) };
        let lowest = b.compare(predicate_at(0), self.limbs[0], other.limbs[0]);
        (1..self.limbs.len()).fold(lowest, |lower, position| {
            let left = self.limbs[position];
            let right = other.limbs[position];
            let here = b.compare(predicate_at(position), left, right);
            match predicate {
                Predicate::Eq => b.and(lower, here),
                Predicate::Ne => b.or(lower, here),
                _ => {
                    let are_equal = b.compare(Predicate::Eq, left, right);
                    b.select(are_equal, lower, here)
                }
            }
        })
    }
}

fn unsigned(predicate: Predicate) -> Predicate {
    match predicate {
        Predicate::Sgt => Predicate::Ugt,
        Predicate::Sge => Predicate::Uge,
        Predicate::Slt => Predicate::Ult,
        Predicate::Sle => Predicate::Ule,
        _ => predicate,
    }
}

/// A sum or a difference of limbs, and its carry or borrow if that `is_wanted`.
fn with_carry(b: &mut Builder<'_, '_>, op: Binary, left: Value, right: Value, is_wanted: bool) -> (Value, Value) {
    let result = b.binary(op, left, right);
    let ty = b.ty(left);
    let is_zero = |value| b.as_bits(value) == Some(0);
    if !is_wanted || is_zero(right) || op == Binary::Add && is_zero(left) {
        return (result, b.zero(ty));
    }
    let carries = b.compare(Predicate::Ult, if op == Binary::Add { result } else { left }, right);
    let one = b.int(ty, 1);
    (result, b.select(carries, one, 0))
}

/// The high half of an unsigned product, from products of half limbs.
fn high_product(b: &mut Builder<'_, '_>, left: Value, right: Value) -> Value {
    let half = b.types.bits(b.ty(left)) as i64 / 2;
    let halves = |b: &mut Builder<'_, '_>, value: Value| (b.and(value, (1 << half) - 1), b.lshr(value, half));
    let (left_low, left_high) = halves(b, left);
    let (right_low, right_high) = halves(b, right);
    let multiply_add = |b: &mut Builder<'_, '_>, left: Value, right: Value, addend: Value| {
        let product = b.mul(left, right);
        b.add(product, addend)
    };
    let lowest = b.mul(left_low, right_low);
    let carry = b.lshr(lowest, half);
    let first = multiply_add(b, left_high, right_low, carry);
    let (first_low, first_high) = halves(b, first);
    let second = multiply_add(b, left_low, right_high, first_low);
    let high = multiply_add(b, left_high, right_high, first_high);
    let carry = b.lshr(second, half);
    b.add(high, carry)
}
