//! One pass over the top level and the module's own records, which notes where every block lies.
//!
//! Types need the data layout and symbols need the string table, and a file has both further on.

use bumpalo::Bump;

use super::codes::{block, identification, module};
use super::malformed;
use super::record::{Record, Saved};
use super::stream::{Entry, Span, Stream};
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::Name;
use crate::read::builder::unknown;

#[derive(Default)]
pub struct Outline<'a> {
    pub producer: Option<Name<'a>>,
    /// From LLVM 5 on, symbols have their names here.
    pub strings: Option<&'a [u8]>,
    pub triple: Name<'a>,
    pub data_layout: Name<'a>,
    pub file_name: Name<'a>,
    pub assembly: Name<'a>,
    pub sections: Vec<Name<'a>>,
    pub collectors: Vec<Name<'a>>,
    /// Comdats, variables, functions and aliases.
    pub symbols: Saved,
    blocks: Vec<Span>,
    /// The byte after the last block.
    pub end: usize,
}

impl<'a> Outline<'a> {
    pub fn read(&mut self, stream: &mut Stream<'a>, record: &mut Record<'a>, arena: &'a Bump) -> Result<()> {
        let mut position = 32;
        let mut has_module = false;
        loop {
            record.start(position);
            let Some(span) = stream.top_block(position)? else { break };
            position = span.end;
            self.end = position / 8;
            match span.id {
                block::INFO => stream.read_block_info(span, record)?,
                block::IDENTIFICATION => self.identification(stream, span, record, arena)?,
                block::MODULE if has_module => {
                    return Err(Fault::new(Code::WrongKindOfFile, "the file holds more than one module")
                        .help("take one out with `llvm-modextract`, or join them with `llvm-link`"));
                }
                block::MODULE => {
                    has_module = true;
                    self.module(stream, span, record, arena)?;
                }
                block::STRINGS if stream.open(span).next_record(record)? => {
                    self.strings = self.strings.map(|_| record.blob)
                }
                _ => {}
            }
        }
        if has_module { Ok(()) } else { Err(malformed("the bitcode holds no module")) }
    }

    /// The module's blocks of one kind.
    pub fn blocks(&self, id: u64) -> impl Iterator<Item = Span> {
        self.blocks.iter().copied().filter(move |span| span.id == id)
    }

    fn identification(
        &mut self,
        stream: &Stream<'a>,
        span: Span,
        record: &mut Record<'a>,
        arena: &'a Bump,
    ) -> Result<()> {
        let mut block = stream.open(span);
        while block.next_record(record)? {
            match (record.code, record.rest()) {
                (identification::PRODUCER, _) => self.producer = Some(record.text(arena)),
                (identification::EPOCH, [epoch, ..]) if *epoch != 0 => {
                    return Err(unknown(format_args!("bitcode epoch {epoch}")));
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn module(&mut self, stream: &mut Stream<'a>, span: Span, record: &mut Record<'a>, arena: &'a Bump) -> Result<()> {
        let mut block = stream.open(span);
        let mut version = 0;
        self.blocks.reserve(16);
        loop {
            match block.next(record)? {
                Entry::Block(span) if span.id == block::INFO => stream.read_block_info(span, record)?,
                Entry::Block(span) => self.blocks.push(span),
                Entry::End => break,
                Entry::Record => match record.code {
                    module::VERSION => version = record.next()?,
                    module::TRIPLE => self.triple = record.text(arena),
                    module::DATA_LAYOUT => self.data_layout = record.text(arena),
                    module::FILE_NAME => self.file_name = record.text(arena),
                    module::ASSEMBLY => self.assembly = record.text(arena),
                    module::SECTION => self.sections.push(record.text(arena)),
                    module::COLLECTOR => self.collectors.push(record.text(arena)),
                    module::COMDAT
                    | module::VARIABLE
                    | module::FUNCTION
                    | module::ALIAS
                    | module::OLD_ALIAS
                    | module::INDIRECT_FUNCTION => _ = self.symbols.save(record),
                    // Hashes, offsets and their like. LLVM too passes over those that it does not know.
                    _ => {}
                },
            }
        }
        self.strings = match version {
            1 => None,
            2 => Some(&[]),
            _ => return Err(unknown(format_args!("version {version} of the module's encoding"))),
        };
        Ok(())
    }
}
