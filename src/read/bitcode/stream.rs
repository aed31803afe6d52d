//! The bitstream container: nested blocks of records, and the abbreviations that shorten them.

use bumpalo::Bump;

use super::bits::{Bits, Encoding, WINDOW};
use super::malformed;
use super::record::Record;
use crate::diagnostic::Result;
use crate::ir::Name;

const END_BLOCK: u64 = 0;
const ENTER_BLOCK: u64 = 1;
const DEFINE_ABBREVIATION: u64 = 2;
const UNABBREVIATED: u64 = 3;
const SET_BLOCK_ID: u32 = 1;

/// LLVM's own abbreviations have about twenty.
const MOST_FIELDS: u64 = 64;

/// What six bits stand for in an array of characters.
const CHAR6: &[u8; 64] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

#[derive(Clone, Copy)]
enum Tail {
    None,
    Array(Encoding),
    /// An array in chunks of six bits.
    Numbers,
    Characters,
    Blob,
}

#[derive(Clone, Copy)]
struct Abbreviation<'a> {
    code: Encoding,
    operands: &'a [Encoding],
    tail: Tail,
}

/// Where a block's contents lie, in bits.
#[derive(Clone, Copy)]
pub struct Span {
    pub id: u64,
    pub width: usize,
    pub start: usize,
    pub end: usize,
}

/// The bytes of one bitcode file, and the abbreviations that all blocks of a kind share.
#[derive(Clone)]
pub struct Stream<'a> {
    bytes: &'a [u8],
    arena: &'a Bump,
    shared: [&'a [Abbreviation<'a>]; 32],
}

/// A position among the entries of one block.
pub struct Block<'a> {
    bits: Bits<'a>,
    span: Span,
    arena: &'a Bump,
    shared: &'a [Abbreviation<'a>],
    own: bumpalo::collections::Vec<'a, Abbreviation<'a>>,
}

/// Operands that have been passed over: the bit at which they start, and how many there are.
#[derive(Clone, Copy, Default)]
pub struct Skimmed(usize, usize);

pub enum Entry {
    /// It has been put in the caller's record.
    Record,
    /// It has been skipped, and can be opened at any time.
    Block(Span),
    End,
}

impl<'a> Stream<'a> {
    pub fn new(bytes: &'a [u8], arena: &'a Bump) -> Self {
        Self { bytes, arena, shared: [&[]; 32] }
    }

    /// The block at the top level that starts at this bit. Anything else there is padding.
    pub fn top_block(&self, position: usize) -> Result<Option<Span>> {
        let mut bits = Bits::new(self.bytes, position);
        if bits.fixed(2) == ENTER_BLOCK { skip_block(&mut bits, 8 * self.bytes.len()).map(Some) } else { Ok(None) }
    }

    pub fn open(&self, span: Span) -> Block<'a> {
        let shared = usize::try_from(span.id).ok().and_then(|id| self.shared.get(id)).copied().unwrap_or_default();
        Block {
            bits: Bits::new(self.bytes, span.start),
            span,
            arena: self.arena,
            shared,
            own: bumpalo::collections::Vec::new_in(self.arena),
        }
    }

    /// Opens a block behind its first entries, if those are the very bits of `known`.
    pub fn open_after(&self, span: Span, known: Span) -> Option<Block<'a>> {
        let length = known.end - known.start;
        let start = span.start.checked_add(length).filter(|&start| start <= span.end && span.width == known.width)?;
        // Blocks start at a word.
        let bits = |span: Span| {
            let last = Bits::new(self.bytes, span.start + length - length % 8).fixed(length % 8);
            (&self.bytes[span.start / 8..][..length / 8], last)
        };
        (bits(span) == bits(known)).then(|| self.open(Span { start, ..span }))
    }

    /// Decodes operands as bytes.
    pub fn text(&self, Skimmed(start, length): Skimmed) -> Name<'a> {
        let mut bits = Bits::new(self.bytes, start);
        Name(self.arena.alloc_slice_fill_with(length, |_| bits.six() as u8))
    }

    /// Reads the block that defines shared abbreviations.
    pub fn read_block_info(&mut self, span: Span, record: &mut Record<'a>) -> Result<()> {
        let mut block = Block { shared: &[], ..self.open(span) };
        let mut described = u64::MAX;
        loop {
            let is_record = block.next_record(record)?;
            if is_record && record.code != SET_BLOCK_ID {
                continue;
            }
            if let Some(shared) = usize::try_from(described).ok().and_then(|id| self.shared.get_mut(id)) {
                *shared = self.arena.alloc_slice_copy(&block.own);
            }
            block.own.clear();
            if !is_record {
                return Ok(());
            }
            described = record.next()?;
        }
    }
}

/// Passes a block whose abbreviation id has been read, and which must end by `limit`.
fn skip_block(bits: &mut Bits<'_>, limit: usize) -> Result<Span> {
    let id = bits.variable(8);
    let width = bits.variable(4);
    bits.align_to_word();
    let words = bits.fixed(32) as usize;
    let start = bits.position;
    let end = bits.position.saturating_add(words.saturating_mul(32));
    if end > limit {
        let is_cut = limit == 8 * bits.bytes.len();
        return Err(malformed(if is_cut {
            "the bitcode is cut short"
        } else {
            "a block is longer than the one it is in"
        }));
    }
    if !(1..=32).contains(&width) {
        return Err(malformed("a block's header is damaged"));
    }
    bits.position = end;
    Ok(Span { id, width: width as usize, start, end })
}

impl<'a> Block<'a> {
    pub fn position(&self) -> usize {
        self.bits.position
    }

    /// Reads the next record and passes over inner blocks. False at the end.
    #[inline(never)]
    pub fn next_record(&mut self, record: &mut Record<'a>) -> Result<bool> {
        loop {
            match self.next(record)? {
                Entry::Record => return Ok(true),
                Entry::Block(_) => {}
                Entry::End => return Ok(false),
            }
        }
    }

    /// Passes the next entry if it is an unabbreviated record of this code, and decodes only its first operand.
    pub fn skim(&mut self, code: u32) -> Option<(u64, Skimmed)> {
        let mut bits = self.bits;
        (bits.fixed(self.span.width) == UNABBREVIATED && bits.six() == u64::from(code)).then_some(())?;
        let length = self.length(&mut bits, 6).ok()?.checked_sub(1)?;
        let first = bits.six();
        let rest = Skimmed(bits.position, length);
        bits.skip_sixes(length);
        // If that is past the end, the next entry says so.
        self.bits = bits;
        Some((first, rest))
    }

    /// Takes the next entries while they are unabbreviated records of this code with three operands, of which only the
    /// first differs. Those go to `firsts`, and the other two are returned.
    #[inline(never)]
    pub fn triples(&mut self, code: u32, firsts: &mut Vec<u64>) -> Option<[u64; 2]> {
        let head = UNABBREVIATED | (u64::from(code) | 3 << 6) << self.span.width;
        let head_bits = Encoding::fixed(self.span.width + 12);
        let mut bits = self.bits;
        (bits.chunk(&head_bits) == head).then(|| bits.six())?;
        let mut at_tail = bits;
        let shared = [bits.six(), bits.six()];
        let tail_bits = Encoding::fixed(Some(bits.position - at_tail.position).filter(|&width| width <= WINDOW)?);
        let tail = at_tail.chunk(&tail_bits);

        firsts.clear();
        let mut bits = self.bits;
        while bits.chunk(&head_bits) == head
            && let operand = bits.six()
            && bits.chunk(&tail_bits) == tail
            && bits.position <= self.span.end
        {
            firsts.push(operand);
            self.bits.position = bits.position;
        }
        (!firsts.is_empty()).then_some(shared)
    }

    #[inline(always)]
    pub fn next(&mut self, record: &mut Record<'a>) -> Result<Entry> {
        loop {
            // A copy stays in registers.
            let mut bits = self.bits;
            record.start(bits.position);
            match bits.fixed(self.span.width) {
                UNABBREVIATED => {
                    record.code = bits.six() as u32;
                    self.numbers(&mut bits, record)?;
                }
                id @ (END_BLOCK | ENTER_BLOCK | DEFINE_ABBREVIATION) => {
                    self.bits = bits;
                    match self.structure(id)? {
                        Some(entry) => return Ok(entry),
                        None => continue,
                    }
                }
                id => self.abbreviated(&mut bits, id as usize - 4, record)?,
            }
            self.bits.position = bits.position;
            return self.check_end().map(|()| Entry::Record);
        }
    }

    #[inline(always)]
    fn check_end(&self) -> Result<()> {
        if self.bits.position > self.span.end {
            Err(malformed("a record runs past the end of its block"))
        } else {
            Ok(())
        }
    }

    /// What is not a record. The definition of an abbreviation is no entry.
    #[inline(never)]
    fn structure(&mut self, id: u64) -> Result<Option<Entry>> {
        let entry = match id {
            END_BLOCK => Some(Entry::End),
            ENTER_BLOCK => Some(Entry::Block(skip_block(&mut self.bits, self.span.end)?)),
            _ => {
                let abbreviation = self.abbreviation();
                self.own.push(abbreviation.ok_or_else(|| malformed("the definition of an abbreviation is damaged"))?);
                None
            }
        };
        self.check_end().map(|()| entry)
    }

    #[inline(always)]
    fn abbreviated(&self, bits: &mut Bits<'a>, position: usize, record: &mut Record<'a>) -> Result<()> {
        let abbreviation = self.shared.get(position).or_else(|| self.own.get(position - self.shared.len()));
        let abbreviation = abbreviation.ok_or_else(|| malformed("a record has an abbreviation that is not defined"))?;
        let too_many = || malformed("the records have more operands than the file has bits");
        record.allowance = record.allowance.checked_sub(abbreviation.operands.len()).ok_or_else(too_many)?;
        record.code = bits.number(&abbreviation.code) as u32;
        for (operand, encoding) in record.append(abbreviation.operands.len()).iter_mut().zip(abbreviation.operands) {
            *operand = bits.number(encoding);
        }
        match &abbreviation.tail {
            Tail::None => {}
            Tail::Numbers => self.numbers(bits, record)?,
            Tail::Array(element) => {
                for operand in record.append(self.length(bits, element.width)?) {
                    *operand = bits.number(element);
                }
            }
            Tail::Characters => {
                for operand in record.append(self.length(bits, 6)?) {
                    *operand = CHAR6[bits.fixed(6) as usize].into();
                }
            }
            Tail::Blob => {
                let length = self.length(bits, 8)?;
                let start = bits.position.next_multiple_of(32) / 8;
                record.blob = bits.bytes.get(start..start + length).unwrap_or_default();
                bits.position = 8 * (start + length).next_multiple_of(4);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn numbers(&self, bits: &mut Bits<'a>, record: &mut Record<'a>) -> Result<()> {
        for operand in record.append(self.length(bits, 6)?) {
            *operand = bits.six();
        }
        Ok(())
    }

    /// A count of things of at least `width` bits, which the rest of the block must have room for.
    #[inline(always)]
    fn length(&self, bits: &mut Bits<'a>, width: usize) -> Result<usize> {
        let length = bits.six();
        if length.min(1 << 40) * width as u64 > self.span.end.saturating_sub(bits.position) as u64 {
            return Err(malformed("a record is longer than the rest of its block"));
        }
        Ok(length as usize)
    }

    /// Reads a definition. Six-bit characters are taken only in arrays, which is where writers have them.
    fn abbreviation(&mut self) -> Option<Abbreviation<'a>> {
        let count = Some(self.bits.variable(5)).filter(|&count| count <= MOST_FIELDS)?;
        let mut fields = smallvec::SmallVec::<[Encoding; 24]>::new();
        let mut is_array = false;
        let mut tail = Tail::None;
        for left in (0..count).rev() {
            let kind = if self.bits.fixed(1) == 1 { None } else { Some(self.bits.fixed(3)) };
            match kind {
                None => fields.push(Encoding::literal(self.bits.variable(8))),
                Some(kind @ (1 | 2)) => fields.push(match (kind, self.bits.variable(5)) {
                    (_, 0) => Encoding::literal(0),
                    (1, width @ ..=32) => Encoding::fixed(width as usize),
                    (_, width @ 2..=32) => Encoding::variable(width as usize),
                    _ => return None,
                }),
                Some(3) if left == 1 => is_array = true,
                Some(4) if is_array => (is_array, tail) = (false, Tail::Characters),
                Some(5) if left == 0 && !is_array => tail = Tail::Blob,
                _ => return None,
            }
        }
        if is_array {
            let element = fields.pop().filter(|element| element.width != 0)?;
            tail = if element == Encoding::variable(6) { Tail::Numbers } else { Tail::Array(element) };
        }
        let (&code, operands) = fields.split_first()?;
        Some(Abbreviation { code, operands: self.arena.alloc_slice_copy(operands), tail })
    }
}
