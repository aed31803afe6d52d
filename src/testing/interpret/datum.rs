//! Values at run time.

use num_bigint::{BigInt, BigUint};

use super::{Run, Stop};
use crate::ir::{Type, Types};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Datum {
    /// The bits of an integer, a float or an address.
    Bits(BigUint),
    /// A scalar that is poison.
    Poison,
    /// The lanes of a vector, or the members of an aggregate.
    List(Vec<Datum>),
}

impl From<u64> for Datum {
    fn from(bits: u64) -> Self {
        Self::Bits(bits.into())
    }
}

impl From<bool> for Datum {
    fn from(truth: bool) -> Self {
        u64::from(truth).into()
    }
}

impl Datum {
    pub const NOTHING: Self = Self::List(Vec::new());

    /// `number`, wrapped to `bits` bits.
    pub fn wrapped(number: BigInt, bits: u64) -> Self {
        if let (Ok(small), ..=64) = (i128::try_from(&number), bits) {
            return (small as u64 & u64::MAX >> (64 - bits)).into();
        }
        Self::Bits((number & ((BigInt::from(1) << bits) - 1u32)).into_parts().1)
    }

    /// A value of `ty` with `scalar` of each scalar's type in its place.
    pub fn build(types: &Types<'_>, ty: Type, scalar: &mut impl FnMut(Type) -> Self) -> Self {
        if !types.is_aggregate(ty) && types.lanes(ty).is_none() {
            return scalar(ty);
        }
        Self::List(members(types, ty).map(|(member, _)| Self::build(types, member, scalar)).collect())
    }

    /// The pattern that stands for undefined bits.
    pub fn garbage(types: &Types<'_>, ty: Type) -> Self {
        Self::build(types, ty, &mut |scalar| {
            let bytes = vec![GARBAGE; types.store_size(scalar) as usize];
            Self::wrapped(BigUint::from_bytes_le(&bytes).into(), types.bits(scalar))
        })
    }

    /// Puts garbage for poison.
    pub fn settle(&mut self, types: &Types<'_>, ty: Type) {
        match self {
            Self::Bits(_) => {}
            Self::Poison => *self = Self::garbage(types, ty),
            Self::List(items) => {
                items.iter_mut().zip(members(types, ty)).for_each(|(item, (ty, _))| item.settle(types, ty))
            }
        }
    }

    pub fn bits(&self) -> Option<&BigUint> {
        if let Self::Bits(bits) = self { Some(bits) } else { None }
    }

    /// The integer of `bits` bits, read with or without a sign.
    pub fn integer(&self, bits: u64, is_signed: bool) -> Option<BigInt> {
        let number = BigInt::from(self.bits()?.clone());
        Some(if is_signed && number.bit(bits - 1) { number - (BigInt::from(1) << bits) } else { number })
    }

    /// An address, a length or a condition, which must not be poison.
    pub fn word(&self) -> Run<u64> {
        let bits = self.bits().ok_or(Stop::Undefined("poison decides what happens"))?;
        Ok(bits.try_into().unwrap_or(u64::MAX))
    }

    /// The lanes or members, or a scalar alone.
    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { std::slice::from_ref(self) }
    }
}

pub const GARBAGE: u8 = 0xA5;

/// The type and the offset of each member or lane.
pub fn members(types: &Types<'_>, ty: Type) -> impl Iterator<Item = (Type, u64)> {
    (0..).map_while(move |position| types.member(ty, position)).map(|(_, member, offset)| (member, offset))
}

/// Applies `operate` to each lane of `operands`, where a scalar stands in every lane.
pub fn lanewise(lanes: Option<u32>, operands: &[Datum], mut operate: impl FnMut(&[Datum]) -> Run<Datum>) -> Run<Datum> {
    let Some(lanes) = lanes else { return operate(operands) };
    let row =
        |lane| operands.iter().map(|operand| operand.items().get(lane).unwrap_or(operand).clone()).collect::<Vec<_>>();
    (0..lanes as usize).map(|lane| operate(&row(lane))).collect::<Run<_>>().map(Datum::List)
}
