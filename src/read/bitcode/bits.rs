//! Fixed and variable-width numbers, taken from a word that is loaded at once.

/// A position in a stream of bits. Past the end it reads zeros, so callers check once per record.
#[derive(Clone, Copy)]
pub struct Bits<'a> {
    pub bytes: &'a [u8],
    pub position: usize,
}

impl Bits<'_> {
    /// The next 57 bits or more.
    #[inline(always)]
    fn window(&self) -> u64 {
        let start = self.position / 8;
        let word = match self.bytes.get(start..start + 8).and_then(|bytes| bytes.first_chunk()) {
            Some(&word) => u64::from_le_bytes(word),
            None => self.last_word(),
        };
        word >> (self.position % 8)
    }

    #[cold]
    fn last_word(self) -> u64 {
        let rest = self.bytes.get(self.position / 8..).unwrap_or_default();
        rest.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte))
    }

    /// A number of 1 to 32 bits.
    #[inline(always)]
    pub fn fixed(&mut self, width: u32) -> u64 {
        let number = self.window() & ((1 << width) - 1);
        self.position += width as usize;
        number
    }

    /// A number in chunks of 2 to 32 bits, of which the highest says that another follows.
    #[inline(always)]
    pub fn variable(&mut self, width: u32) -> u64 {
        let more = 1 << (width - 1);
        let mut chunk = self.fixed(width);
        let (mut number, mut shift) = (chunk & (more - 1), 0);
        while chunk & more != 0 && shift < 64 {
            chunk = self.fixed(width);
            shift += width - 1;
            number |= (chunk & (more - 1)).unbounded_shl(shift);
        }
        number
    }

    /// A letter, a digit, `.` or `_`.
    #[inline(always)]
    pub fn char6(&mut self) -> u64 {
        b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._"[self.fixed(6) as usize].into()
    }

    pub fn align_to_word(&mut self) {
        self.position = self.position.next_multiple_of(32);
    }
}
