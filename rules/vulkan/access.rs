//! What an access does to memory, and how a copy or a fill is cut into chunks of integers.

use super::layout::{MOST_UNROLLED, integer};
use crate::datalog::offsets::OffsetSet;
use crate::ir::Type;

/// How an instruction uses memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Use {
    pub writes: bool,
    pub is_atomic: bool,
    pub is_volatile: bool,
}

/// The bytes that a copy or a fill reads, or those that it writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Side {
    pub offsets: OffsetSet,
    /// `None` if it is known only at run time.
    pub length: Option<u64>,
    /// The bytes of a chunk. Both sides start at a multiple of it, and a run-time length is one.
    pub chunk: u64,
    pub is_write: bool,
    pub is_copy: bool,
    pub is_zeros: bool,
    pub is_volatile: bool,
}

impl Side {
    pub fn usage(self) -> Use {
        Use { writes: self.is_write, is_atomic: false, is_volatile: self.is_volatile }
    }

    /// Whether the whole chunks are moved by a loop.
    pub fn is_loop(self) -> bool {
        self.length.is_none_or(|length| length / self.chunk > MOST_UNROLLED)
    }

    /// The offset and the type of each chunk that no loop moves.
    pub fn unrolled(self) -> impl Iterator<Item = (u64, Type)> {
        let length = self.length.unwrap_or(0);
        let mut offset = if self.is_loop() { length - length % self.chunk } else { 0 };
        std::iter::from_fn(move || {
            let size = 1 << (length - offset).min(self.chunk).checked_ilog2()?;
            offset += size;
            Some((offset - size, integer(size)))
        })
    }

    /// The greatest index of the loop, if it is known.
    pub fn last_index(self) -> Option<u32> {
        u32::try_from(self.length? / self.chunk).ok()?.checked_sub(1)
    }

    /// Every access that the chunks make.
    pub fn touched(self) -> impl Iterator<Item = (OffsetSet, Type)> {
        let looped = (self.offsets.indexed(self.chunk as i32, self.last_index()), integer(self.chunk));
        let unrolled = self.unrolled().map(move |(offset, ty)| (self.offsets.plus(offset), ty));
        unrolled.chain(self.is_loop().then_some(looped))
    }
}
