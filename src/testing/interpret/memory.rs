//! Memory as separate objects in one space of addresses, and values as their bytes.

use std::collections::BTreeMap;
use std::ops::Range;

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
        Ok(from_bytes(types, ty, bytes))
    }

    pub fn store(&mut self, types: &Types<'_>, address: u64, ty: Type, datum: &Datum) -> Run<()> {
        if types.is_aggregate(ty) {
            let mut members = members(types, ty).zip(datum.items());
            return members
                .try_for_each(|((ty, offset), item)| self.store(types, address.saturating_add(offset), ty, item));
        }
        self.write(address, &to_bytes(types, ty, datum))
    }
}

/// The bytes that hold any bit of the lane at `position`, and the bit in them at which it starts.
fn span(position: usize, width: u64) -> (Range<usize>, usize) {
    let start = position * width as usize;
    let end = (position + 1) * width as usize;
    (start / 8..end.div_ceil(8), start % 8)
}

/// The bytes of a scalar or a vector, with `None` for those that hold any poison.
pub fn to_bytes(types: &Types<'_>, ty: Type, datum: &Datum) -> Vec<Option<u8>> {
    let mut bytes = vec![Some(0); types.store_size(ty) as usize];
    for (position, lane) in datum.items().iter().enumerate() {
        let (range, shift) = span(position, types.bits(types.scalar(ty)));
        match lane.bits() {
            None => bytes[range].fill(None),
            Some(bits) => {
                let placed = (bits << shift).to_bytes_le();
                bytes[range].iter_mut().zip(placed).for_each(|(byte, new)| *byte = byte.map(|old| old | new));
            }
        }
    }
    bytes
}

pub fn from_bytes(types: &Types<'_>, ty: Type, bytes: &[Option<u8>]) -> Datum {
    let width = types.bits(types.scalar(ty));
    let mut positions = 0..;
    Datum::build(types, ty, &mut |_| {
        let (range, shift) = span(positions.next().unwrap_or(0), width);
        let bytes: Option<Vec<u8>> = bytes[range].iter().copied().collect();
        bytes.map_or(Datum::Poison, |bytes| Datum::wrapped((BigUint::from_bytes_le(&bytes) >> shift).into(), width))
    })
}
