//! LLVM's bitcode, from 3.7 on.
//!
//! Blocks state their length, so an [`Outline`] finds them all without decoding any. They are then read
//! in the order of their needs, and the block of a function's body only once something reaches it.

mod attributes;
mod bits;
mod body;
mod calls;
mod codes;
mod constants;
mod copies;
mod instructions;
mod metadata;
mod outline;
mod record;
mod stream;
mod symbols;
mod types;

use std::ops::Range;

use bumpalo::Bump;
use cranelift_entity::EntityRef;

use self::codes::block;
use self::outline::Outline;
use self::record::Record;
use self::stream::{Span, Stream};
use super::builder::{ModuleBuilder, complete, scope_named};
use super::{Extent, Request};
use crate::diagnostic::{At, Code, Fault, Result};
use crate::ir::{AttributeList, Function, Map, Module, Name, Scope, Value, map_with_capacity};

pub const MAGIC: &[u8] = b"BC\xC0\xDE";
/// Starts the header that Apple's targets put in front.
pub const WRAPPER_MAGIC: &[u8] = b"\xDE\xC0\x17\x0B";

/// The bytes of the bitcode behind a wrapper header.
pub fn unwrap(input: &[u8]) -> Result<Range<usize>> {
    let range = word_at(input, 8).zip(word_at(input, 12)).map(|(offset, size)| offset..offset.saturating_add(size));
    let cut_short = || malformed("the bitcode is shorter than its wrapper header says").at(At::Byte(8));
    range.filter(|range| range.end <= input.len()).ok_or_else(cut_short)
}

/// Reads the bitcode in these bytes of the input.
pub fn read<'a>(request: Request<'a, '_>, range: Range<usize>) -> Result<Module<'a>> {
    let start = range.start;
    let arena = request.arena;
    let byte = |record: &Record<'_>| At::Byte(start + record.position / 8);
    if !request.input[range.clone()].starts_with(MAGIC) {
        return Err(malformed("there is no bitcode where the header says").at(At::Byte(start)));
    }
    let mut record = Record::new(range.len());
    let mut outline = Outline::default();
    let mut stream = Stream::new(&request.input[range.clone()], arena);
    let builder = outline
        .read(&mut stream, &mut record, arena)
        .and_then(|()| ModuleBuilder::new(request, outline.triple, outline.data_layout));
    let mut builder = builder.map_err(|fault| complete(fault, byte(&record), outline.producer))?;
    super::refuse_further_module(request.input, start + outline.end..range.end)?;
    // Bitcode spends ten bytes or more on an instruction, and lowering adds values.
    builder.module.values.reserve((request.input.len() / 8).min(1 << 20));
    builder.source.file_name = outline.file_name;
    builder.source.assembly = outline.assembly;
    let mut decoder = Decoder {
        stream,
        record,
        builder,
        arena,
        types: types::Types::default(),
        attribute_lists: Vec::with_capacity(16),
        values: Vec::with_capacity(256),
        kinds: map_with_capacity(56),
        scopes: Vec::new(),
        bundle_tags: Vec::new(),
        block_addresses: Vec::new(),
        body: body::Body::default(),
        originals: Map::default(),
    };
    match decoder.module(&outline, request.extent) {
        Ok(()) => Ok(decoder.builder.finish()),
        Err(mut fault) => {
            if let Some(function) = decoder.body.function {
                fault.0.message += &format!(", in `@{}`", decoder.builder[function].symbol.name);
            }
            Err(complete(fault, byte(&decoder.record), outline.producer.or(decoder.builder.producer())))
        }
    }
}

struct Decoder<'a> {
    stream: Stream<'a>,
    record: Record<'a>,
    builder: ModuleBuilder<'a>,
    arena: &'a Bump,
    types: types::Types,
    /// Each list, and whether a parameter's attribute lacks the type that its typed pointer has.
    attribute_lists: Vec<(&'a AttributeList<'a>, bool)>,
    /// By number: the symbols, the module's constants, and then the values of one function.
    values: Vec<Value>,
    kinds: Map<u64, metadata::Kind<'a>>,
    scopes: Vec<Scope>,
    bundle_tags: Vec<Name<'a>>,
    /// Each `blockaddress`, with its function and the position of its block.
    block_addresses: Vec<(Value, Function, u64)>,
    body: body::Body,
    originals: copies::Originals,
}

impl<'a> Decoder<'a> {
    fn module(&mut self, outline: &Outline<'a>, extent: Extent<'_>) -> Result<()> {
        outline.blocks(block::TYPES).take(1).try_for_each(|span| self.type_table(span))?;
        self.attribute_tables(outline)?;
        let pending = self.symbols(outline)?;
        outline.blocks(block::CONSTANTS).try_for_each(|span| self.constants(span))?;
        self.complete_symbols(&pending)?;
        if outline.strings.is_none() {
            outline.blocks(block::NAMES).try_for_each(|span| self.symbol_names(span))?;
        }
        self.module_metadata(outline)?;
        self.scopes = self.texts(outline, block::SCOPE_NAMES)?.into_iter().map(scope_named).collect();
        self.bundle_tags = self.texts(outline, block::BUNDLE_TAGS)?;

        let mut bodies: Vec<Option<Span>> = vec![None; self.builder.functions.len()];
        let mut spans = outline.blocks(block::FUNCTION);
        for function in pending.definitions {
            bodies[function.index()] = Some(spans.next().ok_or_else(|| malformed("a function's body is missing"))?);
        }
        self.builder.find_roots(extent);
        while let Some(function) = self.builder.next_reached() {
            let Some(span) = bodies[function.index()] else { continue };
            if !extent.demand().is_some_and(|demand| self.forward(function, span, demand)) {
                self.function_body(function, span)?;
            }
        }
        self.resolve_block_addresses()
    }

    /// The records of a block that only lists names.
    fn texts(&mut self, outline: &Outline<'a>, id: u64) -> Result<Vec<Name<'a>>> {
        let mut texts = Vec::with_capacity(16);
        for span in outline.blocks(id) {
            self.for_each_record(span, |decoder| {
                texts.push(decoder.record.text(decoder.arena));
                Ok(())
            })?;
        }
        Ok(texts)
    }

    #[inline]
    fn for_each_record(&mut self, span: Span, mut visit: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        let mut block = self.stream.open(span);
        while block.next_record(&mut self.record)? {
            visit(self)?;
        }
        Ok(())
    }

    /// The value that has this number, counted from the first symbol.
    #[inline]
    fn numbered(&self, number: u64) -> Result<Value> {
        entry(&self.values, number, "value")
    }
}

/// The entry of a table that a record refers to.
#[inline]
fn entry<T: Copy>(table: &[T], number: u64, what: &str) -> Result<T> {
    usize::try_from(number).ok().and_then(|number| table.get(number)).copied().ok_or_else(|| missing(what, number))
}

#[cold]
fn missing(what: &str, number: u64) -> Fault {
    malformed(format!("a record refers to {what} {number}, which does not exist"))
}

#[cold]
pub fn malformed(message: impl Into<String>) -> Fault {
    Fault::new(Code::MalformedBinary, message)
}

/// The little-endian 32-bit number at this byte.
pub fn word_at(bytes: &[u8], position: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(position..)?.first_chunk()?) as usize)
}
