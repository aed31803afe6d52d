//! How a copy or a fill is cut into chunks of integers.

use super::affine::trailing_zeros;
use super::graph::Graph;
use crate::datalog::offsets::Reach;
use crate::ir::{Access, Module, Op, Type, Value};
use crate::rules::vulkan::layout::{MOST_UNROLLED, integer};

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
    pub reach: Reach,
    /// `None` if it is known only at run time.
    pub length: Option<u64>,
    /// The bytes of a chunk. Both sides start at a multiple of it, and a run-time length is one.
    pub chunk: u64,
    pub is_write: bool,
    pub is_copy: bool,
    pub is_zeros: bool,
    pub is_volatile: bool,
}

/// The pointer and the side that a copy or a fill writes, and for a copy those that it reads.
pub fn sides(module: &Module<'_>, graph: &Graph<'_>, op: Op<'_>) -> [Option<(Value, Side)>; 2] {
    let (length, ends, is_zeros) = match op {
        Op::Copy(copy) => (copy.length, [Some((copy.to, copy.write)), Some((copy.from, copy.read))], false),
        Op::Fill { to, byte, length, access } => (length, [Some((to, access)), None], module.as_bits(byte) == Some(0)),
        _ => return [None; 2],
    };
    let reach =
        |(pointer, access): (Value, Access)| graph.access_reach(&module.types, pointer, Type::I32, access.align);
    let widest = if module.as_bits(length).is_some() { 4 } else { 1 << trailing_zeros(module, length, 4).min(2) };
    let chunk = ends.into_iter().flatten().map(|end| reach(end).alignment()).fold(widest, u64::min);
    let side = |end: (Value, Access), is_write| {
        let (length, is_copy) = (module.as_bits(length), ends[1].is_some());
        (end.0, Side { reach: reach(end), length, chunk, is_write, is_copy, is_zeros, is_volatile: end.1.volatile })
    };
    [ends[0].map(|end| side(end, true)), ends[1].map(|end| side(end, false))]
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
    pub fn touched(self) -> impl Iterator<Item = (Reach, Type)> {
        let looped = (self.reach.indexed(self.chunk as i32, self.last_index()), integer(self.chunk));
        let unrolled = self.unrolled().map(move |(offset, ty)| (self.reach.plus(offset), ty));
        unrolled.chain(self.is_loop().then_some(looped))
    }
}
