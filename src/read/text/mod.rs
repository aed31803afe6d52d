//! LLVM's text form, from 3.7 on.
//!
//! Anything may be named ahead of its definition, so an [`Outline`] first finds the items. They are then
//! read kind by kind: types, attribute groups, the heads of symbols, metadata, the rest of the symbols,
//! and last the bodies.

mod attributes;
mod body;
mod calls;
mod constants;
mod cursor;
mod instructions;
mod keywords;
mod lexer;
mod metadata;
mod numbers;
mod outline;
mod symbols;
mod types;

use cranelift_entity::EntityRef;

use self::cursor::{Cursor, Id};
use self::lexer::Token;
use self::outline::{Item, Kind, Outline};
use super::builder::{ModuleBuilder, NodeId, complete, invalid};
use super::{Extent, Request};
use crate::diagnostic::{At, Fault, Result};
use crate::ir::{Attributes, Map, Module, Name, Type, Value};

/// About the least that compilers write for a value. Room for them all spares a large module's table its copies.
const BYTES_PER_VALUE: usize = 40;

/// Whether `input` starts as a module does, or has lines that only a module with a mistake would have.
pub fn looks_like_llvm(input: &[u8]) -> bool {
    let is_telling =
        |line: &[u8]| line.starts_with(b"target triple") || line.starts_with(b"define ") && line.contains(&b'@');
    outline::starts_item(&Cursor::new(input))
        || !input.contains(&0) && input.split(|&byte| byte == b'\n').any(is_telling)
}

/// The range of the first thing that is no space or comment.
pub fn first_token(input: &[u8]) -> Option<(usize, usize)> {
    let cursor = Cursor::new(input);
    (cursor.token != Token::End).then(|| (cursor.start(), cursor.start() + cursor.spelling().len()))
}

pub fn read<'a>(request: Request<'a, '_>) -> Result<Module<'a>> {
    let input = Cursor::new(request.input);
    let outline = Outline::new(input.clone(), request.arena)?;
    let layout = At::Text(outline.data_layout_at, outline.data_layout_at + "datalayout".len());
    let mut builder =
        ModuleBuilder::new(request, outline.triple, outline.data_layout).map_err(|fault| fault.at(layout))?;
    builder.values.reserve((request.input.len() / BYTES_PER_VALUE).min(request.limits.values));
    builder.source.file_name = outline.file_name;
    builder.source.assembly = Name(request.arena.alloc_slice_copy(&outline.assembly));
    let mut parser = Parser {
        input,
        builder,
        arena: request.arena,
        statement: 0,
        depth: 0,
        named_types: types::NamedTypes::default(),
        attribute_groups: Map::default(),
        symbols: Map::default(),
        implied_intrinsics: Map::default(),
        node_ids: Map::default(),
        locals: body::Locals::default(),
        block_addresses: constants::BlockAddresses::default(),
    };
    match parser.module(&outline, request.extent) {
        Ok(()) => Ok(parser.builder.finish()),
        Err(fault) => Err(complete(fault, parser.input.since(parser.statement), parser.builder.producer())),
    }
}

struct Parser<'a> {
    input: Cursor<'a>,
    builder: ModuleBuilder<'a>,
    arena: &'a bumpalo::Bump,
    /// Where the item or instruction starts that a fault without a better place is blamed on.
    statement: usize,
    /// How many types, constants or nodes enclose the cursor.
    depth: u32,
    named_types: types::NamedTypes<'a>,
    attribute_groups: Map<&'a [u8], Attributes<'a>>,
    symbols: Map<Id<'a>, Value>,
    /// Intrinsics that are called without a declaration, by name and signature.
    implied_intrinsics: Map<(Name<'a>, Type), Value>,
    node_ids: Map<Id<'a>, NodeId>,
    locals: body::Locals<'a>,
    block_addresses: constants::BlockAddresses<'a>,
}

impl<'a> Parser<'a> {
    fn module(&mut self, outline: &Outline<'a>, extent: Extent<'_>) -> Result<()> {
        self.type_definitions(outline)?;
        for item in outline.items(Kind::Attributes) {
            self.within(item, Self::attribute_group)?;
        }
        for item in outline.items(Kind::Comdat) {
            self.within(item, Self::comdat)?;
        }
        self.number_nodes(outline)?;
        let (globals, mut functions) = self.symbol_heads(outline)?;
        self.metadata_definitions(outline)?;
        for global in &globals {
            self.global_tail(global)?;
        }
        for function in &mut functions {
            self.function_tail(function)?;
        }
        // What the roots reach comes first, as it does from bitcode.
        for extent in [extent, Extent::Whole] {
            self.builder.find_roots(extent);
            while let Some(function) = self.builder.next_reached() {
                match functions.get(function.index()) {
                    Some(head) if head.is_definition => self.body(head)?,
                    _ => self.resolve_block_addresses(self.builder[function].address, false)?,
                }
            }
        }
        Ok(())
    }

    /// Goes to the start of an item or of a later part of it.
    fn begin(&mut self, position: usize) {
        self.input.seek(position);
        self.statement = self.input.start();
    }

    /// Checks that all of `item` has been read.
    fn end(&self, item: Item) -> Result<()> {
        if self.input.start() == item.end { Ok(()) } else { Err(self.input.expected(outline::ITEM)) }
    }

    fn within(&mut self, item: Item, read: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.begin(item.start);
        read(self)?;
        self.end(item)
    }

    /// Reads something that may hold more of its kind.
    fn nested<T>(&mut self, what: &str, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.depth += 1;
        self.builder.check_nesting(self.depth, what).map_err(|fault| fault.at(self.input.span()))?;
        let result = read(self)?;
        self.depth -= 1;
        Ok(result)
    }

    /// Reads items with commas between them, and passes `close`.
    #[inline]
    fn list<A: smallvec::Array>(
        &mut self,
        close: Token,
        mut item: impl FnMut(&mut Self) -> Result<A::Item>,
    ) -> Result<smallvec::SmallVec<A>> {
        let mut items = smallvec::SmallVec::<A>::new();
        while self.input.next_item(items.is_empty(), close)? {
            items.push(item(self)?);
        }
        Ok(items)
    }
}

#[cold]
fn defined_twice(sigil: char, id: Id<'_>, at: At) -> Fault {
    invalid(format!("`{sigil}{id}` is defined twice")).at(at)
}

#[cold]
fn undefined(sigil: char, id: Id<'_>, at: At) -> Fault {
    invalid(format!("`{sigil}{id}` is not defined")).at(at)
}
