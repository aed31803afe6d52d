//! Memory as separate objects in one space of addresses, and values as their bytes.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::datum::{GARBAGE, members};
use super::{Datum, Run, Stop};
use crate::ir::{Type, Types};

/// Objects start at multiples of this, and at least as far apart.
const GAP: u64 = 256;
const CAPACITY: u64 = 1 << 26;

#[derive(Default)]
pub struct Memory {
    /// The bytes of each object by its address, with `None` for poison.
    objects: BTreeMap<u64, Vec<Option<u8>>>,
}

impl Memory {
    pub fn allocate(&mut self, size: u64) -> Run<u64> {
        let end = self.objects.last_key_value().map_or(0, |(start, bytes)| start + bytes.len() as u64);
        let address = end.next_multiple_of(GAP) + GAP;
        if address.saturating_add(size) > CAPACITY {
            return Err(Stop::OutOfFuel);
        }
        self.objects.insert(address, vec![Some(GARBAGE); size as usize]);
        Ok(address)
    }

    pub fn bytes(&mut self, address: u64, length: u64) -> Run<&mut [Option<u8>]> {
        if length == 0 {
            return Ok(&mut []);
        }
        let object = self.objects.range_mut(..=address).next_back();
        let bytes =
            object.and_then(|(start, bytes)| bytes.get_mut((address - start) as usize..)?.get_mut(..length as usize));
        bytes.ok_or(Stop::Undefined("an access is out of bounds"))
    }

    pub fn write(&mut self, address: u64, bytes: &[Option<u8>]) -> Run<()> {
        self.bytes(address, bytes.len() as u64).map(|target| target.copy_from_slice(bytes))
    }

    pub fn copy(&mut self, to: u64, from: u64, length: u64) -> Run<()> {
        let bytes = self.bytes(from, length)?.to_vec();
        self.write(to, &bytes)
    }

    pub fn fill(&mut self, to: u64, byte: &Datum, length: u64) -> Run<()> {
        self.bytes(to, length).map(|target| target.fill(byte.word().ok().map(|byte| byte as u8)))
    }

    pub fn load(&mut self, types: &Types<'_>, address: u64, ty: Type) -> Run<Datum> {
        if types.is_aggregate(ty) {
            let members =
                members(types, ty).map(|(member, offset)| self.load(types, address.saturating_add(offset), member));
            return members.collect::<Run<_>>().map(Datum::List);
        }
        let bytes = self.bytes(address, types.store_size(ty))?;
        let bits = bytes.iter().flat_map(|byte| (0..8).map(move |bit| byte.map(|byte| byte >> bit & 1 == 1)));
        Ok(from_bits(types, ty, &bits.collect::<Vec<_>>()))
    }

    pub fn store(&mut self, types: &Types<'_>, address: u64, ty: Type, datum: &Datum) -> Run<()> {
        if types.is_aggregate(ty) {
            let mut members = members(types, ty).zip(datum.items());
            return members
                .try_for_each(|((ty, offset), item)| self.store(types, address.saturating_add(offset), ty, item));
        }
        let byte = |bits: &[Option<bool>]| bits.iter().try_rfold(0, |byte, &bit| Some(byte << 1 | u8::from(bit?)));
        self.write(address, &to_bits(types, ty, datum).chunks(8).map(byte).collect::<Vec<_>>())
    }
}

/// The bits of a scalar or a vector, lowest first, with `None` for poison.
pub fn to_bits(types: &Types<'_>, ty: Type, datum: &Datum) -> Vec<Option<bool>> {
    let width = types.bits(types.scalar(ty));
    datum.items().iter().flat_map(|lane| (0..width).map(move |bit| Some(lane.bits()?.bit(bit)))).collect()
}

pub fn from_bits(types: &Types<'_>, ty: Type, bits: &[Option<bool>]) -> Datum {
    let mut lanes = bits.chunks(types.bits(types.scalar(ty)) as usize);
    Datum::build(types, ty, &mut |_| {
        let digits: Option<Vec<u8>> = lanes.next().unwrap_or_default().iter().map(|bit| bit.map(u8::from)).collect();
        digits.and_then(|digits| BigUint::from_radix_le(&digits, 2)).map_or(Datum::Poison, Datum::Bits)
    })
}
