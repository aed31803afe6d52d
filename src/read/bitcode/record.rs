//! The record that is being read, and records that are put aside for later.

use std::ops::Range;

use bumpalo::Bump;

use super::malformed;
use crate::diagnostic::Result;
use crate::ir::Name;

/// One buffer serves every record of a file. Its operands are taken from the front.
pub struct Record<'a> {
    pub code: u32,
    pub operands: Vec<u64>,
    pub blob: &'a [u8],
    /// The bit at which the record starts.
    pub position: usize,
    taken: usize,
    /// How many more operands the fields of abbreviations may give. A literal one takes no bits.
    pub allowance: usize,
}

impl<'a> Record<'a> {
    /// For a file of this many bytes.
    pub fn new(bytes: usize) -> Self {
        let allowance = bytes.saturating_mul(8).saturating_add(1 << 16);
        Self { code: 0, operands: Vec::new(), blob: &[], position: 0, taken: 0, allowance }
    }


    #[inline]
    pub fn start(&mut self, position: usize) {
        self.operands.clear();
        (self.blob, self.position, self.taken) = (&[], position, 0);
    }

    #[inline]
    pub fn next(&mut self) -> Result<u64> {
        self.optional().ok_or_else(too_short)
    }

    /// An operand that older writers leave out.
    #[inline]
    pub fn optional(&mut self) -> Option<u64> {
        let operand = *self.operands.get(self.taken)?;
        self.taken += 1;
        Some(operand)
    }

    #[inline]
    pub fn take<const N: usize>(&mut self) -> Result<[u64; N]> {
        let operands = *self.rest().first_chunk().ok_or_else(too_short)?;
        self.taken += N;
        Ok(operands)
    }

    /// The next operands, with 0 for those that older writers leave out.
    pub fn take_or_zero<const N: usize>(&mut self) -> [u64; N] {
        std::array::from_fn(|_| self.optional().unwrap_or(0))
    }

    pub fn skip(&mut self, count: u64) -> Result<()> {
        if count > self.rest().len() as u64 {
            return Err(too_short());
        }
        self.taken += count as usize;
        Ok(())
    }

    #[inline]
    pub fn rest(&self) -> &[u64] {
        &self.operands[self.taken..]
    }

    #[inline]
    pub fn has_more(&self) -> bool {
        self.taken < self.operands.len()
    }

    /// The remaining operands as bytes.
    pub fn text(&self, arena: &'a Bump) -> Name<'a> {
        bytes(self.rest(), arena)
    }

    /// A length and then as many bytes.
    pub fn counted_text(&mut self, arena: &'a Bump) -> Result<Name<'a>> {
        let (length, start) = (self.next()?, self.taken);
        self.skip(length)?;
        Ok(bytes(&self.operands[start..self.taken], arena))
    }

    /// Bytes up to a zero.
    pub fn terminated_text(&mut self, arena: &'a Bump) -> Result<Name<'a>> {
        let length = self.rest().iter().position(|&byte| byte == 0).ok_or_else(too_short)?;
        let text = bytes(&self.rest()[..length], arena);
        self.taken += length + 1;
        Ok(text)
    }
}

fn bytes<'a>(operands: &[u64], arena: &'a Bump) -> Name<'a> {
    Name(arena.alloc_slice_fill_iter(operands.iter().map(|&byte| byte as u8)))
}

#[cold]
pub fn too_short() -> crate::diagnostic::Fault {
    malformed("a record has too few operands")
}

/// Records that refer to later ones, or that need something from further on in the file.
#[derive(Default)]
pub struct Saved {
    records: Vec<(u32, usize, Range<usize>)>,
    operands: Vec<u64>,
}

impl Saved {
    /// Puts a record aside, and gives its position here.
    pub fn save(&mut self, record: &Record<'_>) -> usize {
        let start = self.operands.len();
        self.operands.extend_from_slice(&record.operands);
        self.records.push((record.code, record.position, start..self.operands.len()));
        self.records.len() - 1
    }

    pub fn count(&self) -> usize {
        self.records.len()
    }

    pub fn get(&self, position: usize) -> (u32, &[u64]) {
        let (code, _, operands) = &self.records[position];
        (*code, &self.operands[operands.clone()])
    }

    /// Makes a saved record the one that is being read.
    pub fn restore(&self, position: usize, record: &mut Record<'_>) {
        record.start(self.records[position].1);
        let (code, operands) = self.get(position);
        record.code = code;
        record.operands.extend_from_slice(operands);
    }
}
