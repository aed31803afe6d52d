//! Finds where each top-level item starts, so that they can be read in the order of their needs.
//!
//! Brackets are skipped whole, which makes this pass cheap beside the reading of function bodies.

use bumpalo::Bump;

use super::cursor::Cursor;
use super::lexer::Token;
use crate::diagnostic::Result;
use crate::ir::Name;

/// The bytes from one item's start to the next one's.
#[derive(Clone, Copy)]
pub struct Item {
    pub start: usize,
    pub end: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Type,
    Attributes,
    /// A variable or an alias.
    Global,
    Function,
    Node,
    NamedMetadata,
    Comdat,
    /// A summary or an order of uses.
    Ignored,
}

#[derive(Default)]
pub struct Outline<'a> {
    pub file_name: Name<'a>,
    pub triple: Name<'a>,
    pub data_layout: Name<'a>,
    pub data_layout_at: usize,
    pub assembly: Vec<u8>,
    items: Vec<(Kind, usize)>,
}

impl<'a> Outline<'a> {
    pub fn new(mut input: Cursor<'a>, arena: &'a Bump) -> Result<Self> {
        let mut outline = Self::default();
        let mut is_inside_item = false;
        while input.token != Token::End {
            match kind_at(&input) {
                Some(kind) => outline.items.push((kind, input.start())),
                None if is_setting(&input) => {
                    outline.items.push((Kind::Ignored, input.start()));
                    outline.setting(&mut input, arena)?;
                    is_inside_item = false;
                    continue;
                }
                None if !is_inside_item => return Err(input.expected(ITEM)),
                None => {}
            }
            is_inside_item = true;
            match input.token {
                Token::OpenParen | Token::OpenBracket | Token::OpenBrace => input.skip_group()?,
                _ => input.advance(),
            }
        }
        outline.items.push((Kind::Ignored, input.start()));
        Ok(outline)
    }

    pub fn items(&self, kind: Kind) -> impl Iterator<Item = Item> {
        self.items
            .windows(2)
            .filter(move |pair| pair[0].0 == kind)
            .map(|pair| Item { start: pair[0].1, end: pair[1].1 })
    }

    fn setting(&mut self, input: &mut Cursor<'a>, arena: &'a Bump) -> Result<()> {
        if input.eat_word("module") {
            input.expect_word("asm")?;
            self.assembly.extend(input.string(arena)?.0.iter().chain(b"\n"));
            return Ok(());
        }
        input.eat(Token::Target);
        let setting = match input.word() {
            b"source_filename" => &mut self.file_name,
            b"triple" => &mut self.triple,
            b"datalayout" => {
                self.data_layout_at = input.start();
                &mut self.data_layout
            }
            _ => return Err(input.expected("`triple` or `datalayout`")),
        };
        input.advance();
        input.expect(Token::Equals)?;
        *setting = input.string(arena)?;
        Ok(())
    }
}

/// What a message calls an item.
pub const ITEM: &str = "a definition or a declaration";

pub fn starts_item(input: &Cursor<'_>) -> bool {
    kind_at(input).is_some() || is_setting(input)
}

fn is_setting(input: &Cursor<'_>) -> bool {
    matches!(input.word(), b"source_filename" | b"module")
        || input.token == Token::Target && input.peek() == Token::Word
}

fn kind_at(input: &Cursor<'_>) -> Option<Kind> {
    let named = match input.token {
        Token::Local => Kind::Type,
        Token::Global => Kind::Global,
        Token::MetadataNumber => Kind::Node,
        Token::MetadataName => Kind::NamedMetadata,
        Token::Comdat => Kind::Comdat,
        Token::Summary => Kind::Ignored,
        _ => {
            return match input.word() {
                b"define" | b"declare" => Some(Kind::Function),
                b"attributes" => Some(Kind::Attributes),
                b"uselistorder" | b"uselistorder_bb" | b"deplibs" => Some(Kind::Ignored),
                _ => None,
            };
        }
    };
    (input.peek() == Token::Equals).then_some(named)
}
