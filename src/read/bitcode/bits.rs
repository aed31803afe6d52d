//! Fixed and variable-width numbers, each taken from one unaligned load.

/// The bits that a load is sure to give.
pub const WINDOW: usize = 56;

/// A position in a stream of bits. Past the end it reads zeros, so callers check once per record.
#[derive(Clone, Copy)]
pub struct Bits<'a> {
    pub bytes: &'a [u8],
    pub position: usize,
}

/// How one number is stored. A literal, a fixed width and chunks are all read by the same steps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Encoding {
    pub width: usize,
    mask: u64,
    /// The bit that says that another chunk follows, if there are chunks.
    more: u64,
    literal: u64,
}

impl Encoding {
    pub const fn literal(literal: u64) -> Self {
        Self { width: 0, mask: 0, more: 0, literal }
    }

    /// Of at most [`WINDOW`] bits.
    pub const fn fixed(width: usize) -> Self {
        Self { width, mask: (1 << width) - 1, more: 0, literal: 0 }
    }

    /// In chunks of 2 to 32 bits.
    pub const fn variable(width: usize) -> Self {
        Self { more: 1 << (width - 1), ..Self::fixed(width) }
    }
}

impl<'a> Bits<'a> {
    pub fn new(bytes: &'a [u8], position: usize) -> Self {
        Self { bytes, position }
    }

    /// At least the next [`WINDOW`] bits.
    #[inline(always)]
    fn peek(&self) -> u64 {
        let start = self.position / 8;
        let word = match self.bytes.get(start..start + 8).and_then(|bytes| bytes.first_chunk()) {
            Some(&word) => u64::from_le_bytes(word),
            None => last_word(self.bytes, start),
        };
        word >> (self.position % 8)
    }

    #[inline(always)]
    pub fn chunk(&mut self, encoding: &Encoding) -> u64 {
        let chunk = self.peek() & encoding.mask;
        self.position += encoding.width;
        chunk
    }

    #[inline(always)]
    pub fn number(&mut self, encoding: &Encoding) -> u64 {
        let mut chunk = self.chunk(encoding);
        if chunk & encoding.more == 0 {
            return chunk | encoding.literal;
        }
        let mut number = chunk;
        let mut shift = 0;
        while chunk & encoding.more != 0 && shift + encoding.width <= 64 {
            number ^= encoding.more << shift;
            shift += encoding.width - 1;
            chunk = self.chunk(encoding);
            number |= chunk << shift;
        }
        number
    }

    #[inline(always)]
    pub fn fixed(&mut self, width: usize) -> u64 {
        self.chunk(&Encoding::fixed(width))
    }

    #[inline(always)]
    pub fn variable(&mut self, width: usize) -> u64 {
        self.number(&Encoding::variable(width))
    }

    /// A number in chunks of six bits, as nearly all are. Up to four chunks take no loop.
    #[inline(always)]
    pub fn six(&mut self) -> u64 {
        let window = self.peek();
        let part = |chunk: u32| window >> chunk & 31 << (5 * chunk);
        let is_last = |chunk: u32| window & 32 << (6 * chunk) == 0;
        let (number, width) = match () {
            () if is_last(0) => (part(0), 6),
            () if is_last(1) => (part(0) | part(1), 12),
            () if is_last(2) => (part(0) | part(1) | part(2), 18),
            () if is_last(3) => (part(0) | part(1) | part(2) | part(3), 24),
            () => self.long_six(),
        };
        self.position += width;
        number
    }

    /// The number and its width.
    #[cold]
    fn long_six(mut self) -> (u64, usize) {
        let start = self.position;
        (self.variable(6), self.position - start)
    }

    /// Passes `count` numbers in chunks of six bits, by counting the chunks that end one.
    pub fn skip_sixes(&mut self, mut count: usize) {
        const CHUNKS: usize = WINDOW / 6;
        const MORE: u64 = 0o404040404040404040;
        while count >= CHUNKS {
            count -= (!self.peek() & MORE).count_ones() as usize;
            self.position += 6 * CHUNKS;
        }
        (0..count).for_each(|_| _ = self.six());
    }

    pub fn align_to_word(&mut self) {
        self.position = self.position.next_multiple_of(32);
    }
}

#[cold]
fn last_word(bytes: &[u8], start: usize) -> u64 {
    bytes.get(start..).unwrap_or_default().iter().rfold(0, |word, &byte| word << 8 | u64::from(byte))
}

#[cfg(test)]
mod tests {
    use super::Bits;

    #[test]
    fn skipping_numbers_ends_where_reading_them_does() {
        let mut random = fastrand::Rng::with_seed(1);
        for count in 0..200 {
            // Chunks that go on are rare enough for every number to fit 64 bits.
            let bytes: Vec<u8> = (0..400).map(|_| random.u8(..) & random.u8(..)).collect();
            let mut read = Bits::new(&bytes, count % 8);
            let mut skipped = read;
            (0..count).for_each(|_| _ = read.six());
            skipped.skip_sixes(count);
            assert_eq!(skipped.position, read.position);
        }
    }
}
