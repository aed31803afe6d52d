//! The bitstream container: nested blocks of records, and the abbreviations that shorten them.

use bumpalo::Bump;

use super::bits::Bits;
use super::malformed;
use super::record::Record;
use crate::diagnostic::Result;

const END_BLOCK: u64 = 0;
const ENTER_BLOCK: u64 = 1;
const DEFINE_ABBREVIATION: u64 = 2;
const UNABBREVIATED: u64 = 3;
const SET_BLOCK_ID: u32 = 1;

/// LLVM's own abbreviations have about twenty.
const MOST_FIELDS: u64 = 64;

#[derive(Clone, Copy)]
enum Field {
    Literal(u64),
    Fixed(u32),
    Variable(u32),
    Char6,
}

#[derive(Clone, Copy)]
enum Tail {
    None,
    Array(Field),
    Blob,
}

#[derive(Clone, Copy)]
struct Abbreviation<'a> {
    code: Field,
    operands: &'a [Field],
    tail: Tail,
}

/// Where a block's contents lie, in bits.
#[derive(Clone, Copy)]
pub struct Span {
    pub id: u64,
    width: u32,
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
    own: Vec<Abbreviation<'a>>,
}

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
        let mut bits = Bits { bytes: self.bytes, position };
        if bits.fixed(2) == ENTER_BLOCK { skip_block(&mut bits, 8 * self.bytes.len()).map(Some) } else { Ok(None) }
    }

    pub fn open(&self, span: Span) -> Block<'a> {
        let shared = usize::try_from(span.id).ok().and_then(|id| self.shared.get(id)).copied().unwrap_or_default();
        Block {
            bits: Bits { bytes: self.bytes, position: span.start },
            span,
            arena: self.arena,
            shared,
            own: Vec::new(),
        }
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
    let (id, width) = (bits.variable(8), bits.variable(4));
    bits.align_to_word();
    let words = bits.fixed(32) as usize;
    let (start, end) = (bits.position, bits.position.saturating_add(words.saturating_mul(32)));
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
    Ok(Span { id, width: width as u32, start, end })
}

impl<'a> Block<'a> {
    /// Reads the next record and passes over inner blocks. False at the end.
    #[inline]
    pub fn next_record(&mut self, record: &mut Record<'a>) -> Result<bool> {
        loop {
            match self.next(record)? {
                Entry::Record => return Ok(true),
                Entry::Block(_) => {}
                Entry::End => return Ok(false),
            }
        }
    }

    pub fn next(&mut self, record: &mut Record<'a>) -> Result<Entry> {
        // A copy stays in registers.
        let mut bits = self.bits;
        let entry = loop {
            record.start(bits.position);
            match bits.fixed(self.span.width) {
                END_BLOCK => break Entry::End,
                ENTER_BLOCK => {
                    self.bits = bits;
                    return skip_block(&mut self.bits, self.span.end).map(Entry::Block);
                }
                DEFINE_ABBREVIATION => {
                    self.bits = bits;
                    self.define_abbreviation()?;
                    bits = self.bits;
                }
                UNABBREVIATED => {
                    record.code = bits.variable(6) as u32;
                    self.array(&mut bits, Field::Variable(6), record)?;
                    break Entry::Record;
                }
                id => {
                    self.abbreviated(&mut bits, id as usize - 4, record)?;
                    break Entry::Record;
                }
            }
        };
        self.bits = bits;
        if bits.position > self.span.end {
            Err(malformed("a record runs past the end of its block"))
        } else {
            Ok(entry)
        }
    }

    #[inline(always)]
    fn abbreviated(&self, bits: &mut Bits<'a>, position: usize, record: &mut Record<'a>) -> Result<()> {
        let abbreviation = self.shared.get(position).or_else(|| self.own.get(position - self.shared.len()));
        let abbreviation = abbreviation.ok_or_else(|| malformed("a record has an abbreviation that is not defined"))?;
        let too_many = || malformed("the records have more operands than the file has bits");
        record.allowance = record.allowance.checked_sub(abbreviation.operands.len()).ok_or_else(too_many)?;
        record.code = scalar(bits, abbreviation.code) as u32;
        record.operands.extend(abbreviation.operands.iter().map(|&field| scalar(bits, field)));
        match abbreviation.tail {
            Tail::None => Ok(()),
            Tail::Array(element) => self.array(bits, element, record),
            Tail::Blob => {
                let length = self.length(bits, 8)?;
                bits.align_to_word();
                record.blob = bits.bytes.get(bits.position / 8..bits.position / 8 + length).unwrap_or_default();
                bits.position += 8 * length;
                bits.align_to_word();
                Ok(())
            }
        }
    }

    #[inline(always)]
    fn array(&self, bits: &mut Bits<'a>, element: Field, record: &mut Record<'a>) -> Result<()> {
        match element {
            Field::Variable(width) => {
                record.operands.extend((0..self.length(bits, width)?).map(|_| bits.variable(width)))
            }
            Field::Fixed(width) => record.operands.extend((0..self.length(bits, width)?).map(|_| bits.fixed(width))),
            _ => record.operands.extend((0..self.length(bits, 6)?).map(|_| bits.char6())),
        }
        Ok(())
    }

    /// A count of things of at least `width` bits, which the rest of the block must have room for.
    #[inline(always)]
    fn length(&self, bits: &mut Bits<'a>, width: u32) -> Result<usize> {
        let length = bits.variable(6);
        if length.saturating_mul(width.into()) > self.span.end.saturating_sub(bits.position) as u64 {
            return Err(malformed("a record is longer than the rest of its block"));
        }
        Ok(length as usize)
    }

    fn define_abbreviation(&mut self) -> Result<()> {
        let damaged = || malformed("the definition of an abbreviation is damaged");
        let count = self.bits.variable(5);
        let (mut fields, mut is_array, mut tail) = (smallvec::SmallVec::<[Field; 16]>::new(), false, Tail::None);
        for left in (0..count.min(MOST_FIELDS)).rev() {
            let encoding = if self.bits.fixed(1) == 1 { None } else { Some(self.bits.fixed(3)) };
            match encoding {
                None => fields.push(Field::Literal(self.bits.variable(8))),
                Some(encoding @ (1 | 2)) => fields.push(match (encoding, self.bits.variable(5)) {
                    (_, 0) => Field::Literal(0),
                    (1, width @ ..=32) => Field::Fixed(width as u32),
                    (_, width @ 2..=32) => Field::Variable(width as u32),
                    _ => return Err(damaged()),
                }),
                Some(3) if left == 1 => is_array = true,
                Some(4) => fields.push(Field::Char6),
                Some(5) if left == 0 && !is_array => tail = Tail::Blob,
                _ => return Err(damaged()),
            }
        }
        if is_array {
            tail =
                Tail::Array(fields.pop().filter(|element| !matches!(element, Field::Literal(_))).ok_or_else(damaged)?);
        }
        let (&code, operands) = fields.split_first().filter(|_| count <= MOST_FIELDS).ok_or_else(damaged)?;
        self.own.push(Abbreviation { code, operands: self.arena.alloc_slice_copy(operands), tail });
        if self.bits.position > self.span.end { Err(damaged()) } else { Ok(()) }
    }
}

#[inline(always)]
fn scalar(bits: &mut Bits<'_>, field: Field) -> u64 {
    match field {
        Field::Literal(number) => number,
        Field::Fixed(width) => bits.fixed(width),
        Field::Variable(width) => bits.variable(width),
        Field::Char6 => bits.char6(),
    }
}
