//! The record that is being read, and records that are put aside for later.

use std::ops::Range;

use bumpalo::Bump;

use super::malformed;
use crate::diagnostic::Result;
use crate::ir::Name;

/// One buffer serves every record of a file. Its operands are taken from the front.
pub struct Record<'a> {
    pub code: u32,
    pub blob: &'a [u8],
    /// The bit at which the record starts.
    pub position: usize,
    /// How many more operands the fields of abbreviations may give. A literal one takes no bits.
    pub allowance: usize,
    /// As long as the longest record so far. This one's operands end at `end`.
    buffer: Vec<u64>,
    taken: usize,
    end: usize,
}

impl<'a> Record<'a> {
    /// For a file of this many bytes.
    pub fn new(bytes: usize) -> Self {
        let allowance = bytes.saturating_mul(8).saturating_add(1 << 16);
        Self { code: 0, blob: &[], position: 0, allowance, buffer: vec![0; 64], taken: 0, end: 0 }
    }

    #[inline]
    pub fn start(&mut self, position: usize) {
        self.blob = &[];
        self.position = position;
        self.taken = 0;
        self.end = 0;
    }

    /// Adds operands, for the caller to fill.
    #[inline(always)]
    pub fn append(&mut self, count: usize) -> &mut [u64] {
        let start = self.end;
        self.end += count;
        if self.end > self.buffer.len() {
            self.buffer.resize(self.end, 0);
        }
        &mut self.buffer[start..self.end]
    }

    #[inline]
    pub fn next(&mut self) -> Result<u64> {
        self.optional().ok_or_else(too_short)
    }

    /// An operand that older writers leave out.
    #[inline]
    pub fn optional(&mut self) -> Option<u64> {
        let operand = *self.buffer.get(self.taken).filter(|_| self.has_more())?;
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
        &self.buffer[self.taken..self.end]
    }

    #[inline]
    pub fn has_more(&self) -> bool {
        self.taken < self.end
    }

    /// The remaining operands as bytes.
    pub fn text(&self, arena: &'a Bump) -> Name<'a> {
        bytes(self.rest(), arena)
    }

    /// A length and then as many bytes.
    pub fn counted_text(&mut self, arena: &'a Bump) -> Result<Name<'a>> {
        let length = self.next()?;
        let start = self.taken;
        self.skip(length)?;
        Ok(bytes(&self.buffer[start..self.taken], arena))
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
    let bytes = arena.alloc_slice_fill_copy(operands.len(), 0);
    for (byte, &operand) in bytes.iter_mut().zip(operands) {
        *byte = operand as u8;
    }
    Name(bytes)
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
    /// Puts aside a record of which nothing has been taken, and gives its position here.
    pub fn save(&mut self, record: &Record<'_>) -> usize {
        if self.records.is_empty() {
            self.records.reserve(32);
            self.operands.reserve(128);
        }
        let start = self.operands.len();
        self.operands.extend_from_slice(record.rest());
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

    /// The bit at which a saved record starts.
    pub fn start_of(&self, position: usize) -> usize {
        self.records[position].1
    }

    /// Makes a saved record the one that is being read.
    pub fn restore(&self, position: usize, record: &mut Record<'_>) {
        record.start(self.start_of(position));
        let (code, operands) = self.get(position);
        record.code = code;
        record.append(operands.len()).copy_from_slice(operands);
    }
}
