//! Attributes and calling conventions.
//!
//! Any word that can start nothing else is an attribute, so those of a newer LLVM are kept by name.

use smallvec::SmallVec;

use super::lexer::Token;
use super::{Parser, keywords};
use crate::diagnostic::Result;
use crate::ir::{Argument, Attribute, AttributeList, Attributes, Convention, Name};
use crate::read::builder::{MemoryEffects, alignment, check_attribute_count, invalid, keyword_attribute, unknown};

/// Where attributes stand, which tells what ends them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Site {
    /// On a parameter, an argument or a result, or in a group.
    Value,
    /// After the parameters of a function, or after a variable.
    Symbol,
    /// After the arguments of a call.
    Call,
}

impl<'a> Parser<'a> {
    /// `attributes #0 = { .. }`.
    pub(super) fn attribute_group(&mut self) -> Result<()> {
        self.input.advance();
        let group = self.input.expect(Token::AttributeGroup)?;
        self.input.expect(Token::Equals)?;
        self.input.expect(Token::OpenBrace)?;
        let attributes = self.attributes(Site::Value)?;
        self.attribute_groups.insert(group, attributes);
        self.input.expect(Token::CloseBrace).map(drop)
    }

    #[inline]
    pub(super) fn attributes(&mut self, site: Site) -> Result<Attributes<'a>> {
        match self.input.token {
            Token::Word | Token::String | Token::AttributeGroup => self.some_attributes(site),
            _ => Ok(Attributes::default()),
        }
    }

    fn some_attributes(&mut self, site: Site) -> Result<Attributes<'a>> {
        let mut own = SmallVec::<[Attribute<'a>; 4]>::new();
        let mut group = Attributes::default();
        loop {
            match self.input.token {
                Token::AttributeGroup => {
                    own.extend_from_slice(group.0);
                    // LLVM takes a group that is not defined to be empty.
                    group = self.attribute_groups.get(self.input.take()).copied().unwrap_or_default();
                    self.builder.check_growth()?;
                }
                Token::String => {
                    let name = self.input.string(self.arena)?;
                    let text =
                        if self.input.eat(Token::Equals) { self.input.string(self.arena)? } else { Name::default() };
                    own.push(Attribute { name, argument: Argument::Text(text) });
                }
                Token::Word if self.is_attribute(site) => own.extend(self.keyword_attribute()?),
                _ if own.is_empty() => return Ok(group),
                _ => {
                    own.extend_from_slice(group.0);
                    return Ok(Attributes(self.arena.alloc_slice_copy(&own)));
                }
            }
            check_attribute_count(&own)?;
        }
    }

    fn is_attribute(&self, site: Site) -> bool {
        match (site, self.input.word()) {
            (_, b"noundef") => true,
            (Site::Value, word) => word != b"addrspace" && !keywords::starts_constant(word),
            (Site::Call, word) => word != b"to" && !self.input.starts_line() && !starts_instruction(word),
            (Site::Symbol, b"section" | b"partition" | b"comdat" | b"align" | b"gc" | b"prefix" | b"prologue") => false,
            (Site::Symbol, word) => word != b"personality" && !super::outline::starts_item(&self.input),
        }
    }

    fn keyword_attribute(&mut self) -> Result<Option<Attribute<'a>>> {
        let name = Name(self.input.take());
        let argument = match (name.0, self.input.token) {
            (_, Token::Equals) => {
                self.input.advance();
                Argument::Int(self.input.unsigned()?)
            }
            (b"align", Token::Integer) => Argument::Int(alignment(self.input.unsigned()?)?.into()),
            (b"align", Token::OpenParen) => {
                Argument::Int(alignment(self.in_parentheses(|parser| parser.input.unsigned())?)?.into())
            }
            (b"alignstack" | b"dereferenceable" | b"dereferenceable_or_null", Token::OpenParen) => {
                Argument::Int(self.in_parentheses(|parser| parser.input.unsigned())?)
            }
            (b"byval" | b"byref" | b"sret" | b"inalloca" | b"preallocated" | b"elementtype", Token::OpenParen) => {
                Argument::Type(self.in_parentheses(Self::ty)?)
            }
            (b"memory", Token::OpenParen) => return Ok(self.in_parentheses(Self::memory_effects)?.attribute()),
            (_, Token::OpenParen) => {
                let start = self.input.clone();
                self.input.advance();
                let is_none = self.input.eat_word("none") && self.input.token == Token::CloseParen;
                self.input = start;
                self.input.skip_group()?;
                return Ok(match name.0 {
                    b"captures" if is_none => Some(keyword_attribute("nocapture")),
                    b"uwtable" => Some(keyword_attribute("uwtable")),
                    _ => None,
                });
            }
            _ => Argument::None,
        };
        Ok(Some(Attribute { name, argument }))
    }

    fn memory_effects(&mut self) -> Result<MemoryEffects> {
        let mut effects = MemoryEffects::default();
        while matches!(self.input.token, Token::Word | Token::Label | Token::Comma) {
            let word = self.input.take();
            effects.reads |= matches!(word, b"read" | b"readwrite");
            effects.writes |= matches!(word, b"write" | b"readwrite");
        }
        Ok(effects)
    }

    pub(super) fn in_parentheses<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.input.expect(Token::OpenParen)?;
        let result = read(self)?;
        self.input.expect(Token::CloseParen)?;
        Ok(result)
    }

    pub(super) fn attribute_list(
        &self,
        function: Attributes<'a>,
        result: Attributes<'a>,
        params: &[Attributes<'a>],
    ) -> &'a AttributeList<'a> {
        let params = &params[..params.iter().rposition(|param| !param.0.is_empty()).map_or(0, |last| last + 1)];
        if function.0.is_empty() && result.0.is_empty() && params.is_empty() {
            return AttributeList::EMPTY;
        }
        self.arena.alloc(AttributeList { function, result, params: self.arena.alloc_slice_copy(params) })
    }

    pub(super) fn convention(&mut self) -> Result<Convention> {
        let word = self.input.word();
        if word.is_empty() || word == b"noundef" {
            return Ok(Convention::default());
        }
        if let Some(number) = self.input.eat_one_of(keywords::CONVENTIONS) {
            return Ok(Convention(number));
        }
        let number = match word.strip_prefix(b"cc").map(|digits| (digits, super::cursor::decimal(digits))) {
            Some((_, Some(number))) => self.input.expect(Token::Word).map(|_| number)?,
            Some(([], _)) => self.input.expect(Token::Word).and_then(|_| self.input.unsigned())?,
            _ if word.ends_with(b"cc") => {
                return Err(unknown(format_args!("the calling convention `{}`", Name(word))).at(self.input.span()));
            }
            _ => 0,
        };
        if number < 1024 {
            Ok(Convention(number as u16))
        } else {
            Err(invalid(format!("there is no calling convention {number}")))
        }
    }
}

/// Whether the word starts an instruction that can stand without a name for its result.
fn starts_instruction(word: &[u8]) -> bool {
    matches!(word, b"ret" | b"br" | b"switch" | b"unreachable" | b"store" | b"fence" | b"call" | b"tail" | b"invoke")
}
