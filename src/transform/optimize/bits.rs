//! What is known of an integer's bits, and what each operation makes of that.
//!
//! A constant has all bits known. Fewer are enough to see that a length which grows by 64 is a multiple of 64.

use crate::ir::{Binary, Cast, Predicate};

/// The bits that are known to be zeros, and to be ones. Those above the width are neither.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Bits {
    zeros: u64,
    ones: u64,
    width: u32,
}

/// The lowest `count` bits.
fn low(count: u32) -> u64 {
    u64::MAX.checked_shr(64 - count.min(64)).unwrap_or(0)
}

impl Bits {
    fn new(zeros: u64, ones: u64, width: u32) -> Self {
        Self { zeros: zeros & low(width), ones: ones & low(width), width }
    }

    pub fn unknown(width: u32) -> Self {
        Self::new(0, 0, width)
    }

    pub fn exactly(value: u64, width: u32) -> Self {
        Self::new(!value, value, width)
    }

    pub fn constant(self) -> Option<u64> {
        (self.ones == self.most()).then_some(self.ones)
    }

    fn most(self) -> u64 {
        !self.zeros & low(self.width)
    }

    /// What holds of both.
    pub fn either(self, other: Self) -> Self {
        Self::new(self.zeros & other.zeros, self.ones & other.ones, self.width)
    }

    /// Gives up the bits above the lowest that has just become unknown. A counter would else lose one in each turn.
    pub fn widened_from(self, before: Self) -> Self {
        let kept = low(((before.zeros | before.ones) ^ (self.zeros | self.ones)).trailing_zeros());
        Self::new(self.zeros & kept, self.ones & kept, self.width)
    }

    fn extend_sign(self, bits: u64) -> i64 {
        ((bits << (64 - self.width)) as i64) >> (64 - self.width)
    }

    fn not(self) -> Self {
        Self { zeros: self.ones, ones: self.zeros, ..self }
    }

    /// A bit of a sum is known where both addends' are, and the least and the greatest sum carry alike into it.
    fn add(self, other: Self, carry: u64) -> Self {
        let least = self.ones.wrapping_add(other.ones).wrapping_add(carry);
        let most = self.most().wrapping_add(other.most()).wrapping_add(carry);
        let carries_differ = (least ^ self.ones ^ other.ones) ^ (most ^ self.most() ^ other.most());
        let known = (self.zeros | self.ones) & (other.zeros | other.ones) & !carries_differ;
        Self::new(!least & known, least & known, self.width)
    }

    pub fn binary(self, op: Binary, other: Self) -> Self {
        let width = self.width;
        let shift = other.constant().filter(|&count| count < width.into()).map(|count| count as u32);
        let signed = |bits| self.extend_sign(bits);
        let constant = match (op, self.constant().zip(other.constant())) {
            (Binary::Mul, Some((a, b))) => Some(a.wrapping_mul(b)),
            (Binary::UDiv, Some((a, b))) => a.checked_div(b),
            (Binary::URem, Some((a, b))) => a.checked_rem(b),
            (Binary::SDiv, Some((a, b))) => signed(a).checked_div(signed(b)).map(|it| it as u64),
            (Binary::SRem, Some((a, b))) => signed(a).checked_rem(signed(b)).map(|it| it as u64),
            _ => None,
        };
        match (op, shift) {
            _ if let Some(constant) = constant => Self::exactly(constant, width),
            (Binary::And, _) => Self::new(self.zeros | other.zeros, self.ones & other.ones, width),
            (Binary::Or, _) => Self::new(self.zeros & other.zeros, self.ones | other.ones, width),
            (Binary::Xor, _) => {
                let known = (self.zeros | self.ones) & (other.zeros | other.ones);
                Self::new(!(self.ones ^ other.ones) & known, (self.ones ^ other.ones) & known, width)
            }
            (Binary::Add, _) => self.add(other, 0),
            (Binary::Sub, _) => self.add(other.not(), 1),
            (Binary::Mul, _) => Self::new(low(self.zeros.trailing_ones() + other.zeros.trailing_ones()), 0, width),
            (Binary::Shl, Some(count)) => Self::new(self.zeros << count | low(count), self.ones << count, width),
            (Binary::LShr, Some(count)) => Self::new(!(self.most() >> count), self.ones >> count, width),
            (Binary::AShr, Some(count)) => {
                Self::new((signed(self.zeros) >> count) as u64, (signed(self.ones) >> count) as u64, width)
            }
            _ => Self::unknown(width),
        }
    }

    pub fn cast(self, op: Cast, width: u32) -> Self {
        match op {
            Cast::Trunc | Cast::ZExt => Self::new(!self.most(), self.ones, width),
            Cast::SExt => Self::new(self.extend_sign(self.zeros) as u64, self.extend_sign(self.ones) as u64, width),
            _ => Self::unknown(width),
        }
    }

    /// The same order without a sign.
    fn biased(self) -> Self {
        self.binary(Binary::Xor, Self::exactly(1 << (self.width - 1), self.width))
    }

    pub fn compare(self, predicate: Predicate, other: Self) -> Option<bool> {
        use Predicate::*;
        match predicate {
            Eq if self.ones & other.zeros != 0 || self.zeros & other.ones != 0 => Some(false),
            Eq => self.constant().and(other.constant()).map(|_| true),
            Ult if self.most() < other.ones => Some(true),
            Ult => (self.ones >= other.most()).then_some(false),
            Ugt => other.compare(Ult, self),
            Slt => self.biased().compare(Ult, other.biased()),
            Sgt => other.compare(Slt, self),
            Ne | Uge | Ule | Sge | Sle => {
                let opposite =
                    [(Ne, Eq), (Uge, Ult), (Ule, Ugt), (Sge, Slt), (Sle, Sgt)].iter().find(|it| it.0 == predicate)?.1;
                self.compare(opposite, other).map(|holds| !holds)
            }
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Bits {
        /// Whether `value` agrees with every known bit.
        fn allows(self, value: u64) -> bool {
            value & self.zeros == 0 && value & self.ones == self.ones
        }
    }

    /// Everything that can be known of three bits, with each value that it allows.
    fn cases() -> impl Iterator<Item = (Bits, u64)> + Clone {
        (0..64)
            .map(|it| (it / 8, it % 8))
            .map(|(known, value): (u64, u64)| (Bits::new(!value & known, value & known, 3), value))
    }

    #[test]
    fn what_is_known_holds_of_every_value() {
        let signed = |value: u64| (value as i64 ^ 4) - 4;
        for ((left, a), (right, b)) in cases().flat_map(|left| cases().map(move |right| (left, right))) {
            let results = [
                (Binary::Add, Some(a + b)),
                (Binary::Sub, Some(a.wrapping_sub(b))),
                (Binary::Mul, Some(a * b)),
                (Binary::And, Some(a & b)),
                (Binary::Or, Some(a | b)),
                (Binary::Xor, Some(a ^ b)),
                (Binary::Shl, Some(a << b)),
                (Binary::LShr, Some(a >> b)),
                (Binary::AShr, Some((signed(a) >> b) as u64)),
                (Binary::UDiv, a.checked_div(b)),
                (Binary::SRem, signed(a).checked_rem(signed(b)).map(|it| it as u64)),
            ];
            for (op, result) in results {
                assert!(result.is_none_or(|result| left.binary(op, right).allows(result & 7)), "{a} {op:?} {b}");
            }
            let (x, y) = (signed(a), signed(b));
            for (predicate, holds) in
                [(Predicate::Ne, a != b), (Predicate::Ule, a <= b), (Predicate::Sge, x >= y), (Predicate::Sgt, x > y)]
            {
                assert_ne!(left.compare(predicate, right), Some(!holds), "{a} {predicate:?} {b}");
            }
            assert!(left.cast(Cast::SExt, 5).allows(x as u64 & 31) && left.cast(Cast::ZExt, 5).allows(a));
        }
    }
}
