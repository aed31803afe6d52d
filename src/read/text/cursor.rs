//! A position in the text, with the token that stands there.

use std::fmt;

use bumpalo::Bump;
use logos::{Lexer, Logos};

use super::lexer::Token;
use crate::diagnostic::{At, Code, Fault, Result};
use crate::ir::Name;

#[derive(Clone)]
pub struct Cursor<'a> {
    lexer: Lexer<'a, Token>,
    pub token: Token,
    /// Where the token before this one ends.
    pub previous_end: usize,
}

/// What follows a `%` or an `@`, or precedes a label's colon.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Id<'a> {
    Number(u32),
    Name(Name<'a>),
}

impl<'a> Id<'a> {
    #[inline]
    pub fn new(spelling: &'a [u8], arena: &'a Bump) -> Self {
        match spelling {
            [b'"', inner @ .., _] => Self::Name(unescape(inner, arena)),
            _ => decimal(spelling)
                .and_then(|number| number.try_into().ok())
                .map_or(Self::Name(Name(spelling)), Self::Number),
        }
    }

    /// Empty for a number.
    pub fn name(self) -> Name<'a> {
        if let Self::Name(name) = self { name } else { Name::default() }
    }
}

impl fmt::Display for Id<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Name(name) => name.fmt(f),
        }
    }
}

impl<'a> Cursor<'a> {
    /// At the first token, past a byte order mark.
    pub fn new(text: &'a [u8]) -> Self {
        let mut cursor = Self { lexer: Token::lexer(text), token: Token::End, previous_end: 0 };
        cursor.seek(if text.starts_with(b"\xEF\xBB\xBF") { 3 } else { 0 });
        cursor
    }

    pub fn seek(&mut self, position: usize) {
        self.lexer = Token::lexer(self.lexer.source());
        self.lexer.bump(position);
        self.advance();
    }

    #[inline]
    pub fn advance(&mut self) {
        self.previous_end = self.lexer.span().end;
        self.token = self.lexer.next().map_or(Token::End, |token| token.unwrap_or(Token::Invalid));
    }

    pub fn peek(&self) -> Token {
        let mut next = self.clone();
        next.advance();
        next.token
    }

    #[inline]
    pub fn start(&self) -> usize {
        self.lexer.span().start
    }

    pub fn span(&self) -> At {
        At::Text(self.start(), self.lexer.span().end)
    }

    /// From `start` to the end of the token before this one.
    pub fn since(&self, start: usize) -> At {
        At::Text(start, self.previous_end.max(start))
    }

    #[inline]
    pub fn spelling(&self) -> &'a [u8] {
        self.lexer.slice()
    }

    /// The token's spelling, which is then passed.
    #[inline]
    pub fn take(&mut self) -> &'a [u8] {
        let spelling = self.spelling();
        self.advance();
        spelling
    }

    /// The word that stands here, or nothing.
    #[inline]
    pub fn word(&self) -> &'a [u8] {
        if self.token == Token::Word { self.spelling() } else { &[] }
    }

    pub fn starts_line(&self) -> bool {
        self.lexer.source()[self.previous_end..self.start()].iter().any(|byte| matches!(byte, b'\n' | b'\r'))
    }

    #[inline]
    pub fn eat(&mut self, token: Token) -> bool {
        self.advance_if(self.token == token)
    }

    /// Passes a keyword or a type's name if it stands here.
    #[inline]
    pub fn eat_word(&mut self, word: &str) -> bool {
        self.advance_if(self.spelling() == word.as_bytes())
    }

    #[inline]
    fn advance_if(&mut self, condition: bool) -> bool {
        if condition {
            self.advance();
        }
        condition
    }

    /// Passes the one of `words` that stands here, and gives what it means.
    pub fn eat_one_of<T: Copy>(&mut self, words: &[(&str, T)]) -> Option<T> {
        let word = self.word();
        let &(_, meaning) = words.iter().find(|entry| entry.0.as_bytes() == word)?;
        self.advance();
        Some(meaning)
    }

    #[inline]
    pub fn expect(&mut self, token: Token) -> Result<&'a [u8]> {
        if self.token == token { Ok(self.take()) } else { Err(self.expected(token.description())) }
    }

    #[inline]
    pub fn expect_word(&mut self, word: &str) -> Result<()> {
        if self.eat_word(word) { Ok(()) } else { Err(self.expected(&format!("`{word}`"))) }
    }

    #[inline]
    pub fn comma(&mut self) -> Result<()> {
        self.expect(Token::Comma).map(drop)
    }

    /// Passes a comma, and tells whether an operand follows rather than metadata.
    #[inline]
    pub fn more_operands(&mut self) -> bool {
        self.eat(Token::Comma) && self.token != Token::MetadataName
    }

    /// Steps through a list: whether there is another item ahead of `close`, which is passed at the end.
    #[inline]
    pub fn next_item(&mut self, is_first: bool, close: Token) -> Result<bool> {
        if self.eat(close) {
            return Ok(false);
        }
        if !is_first && !self.eat(Token::Comma) {
            return Err(self.expected(&format!("`,` or {}", close.description())));
        }
        Ok(true)
    }

    #[inline]
    pub fn unsigned(&mut self) -> Result<u64> {
        let number = decimal(self.spelling()).ok_or_else(|| self.expected("an unsigned integer of at most 64 bits"))?;
        self.advance();
        Ok(number)
    }

    pub fn string(&mut self, arena: &'a Bump) -> Result<Name<'a>> {
        let quoted = self.expect(Token::String)?;
        Ok(unescape(&quoted[1..quoted.len() - 1], arena))
    }

    /// The name behind the sigil of a token of this kind.
    #[inline]
    pub fn id(&mut self, token: Token, arena: &'a Bump) -> Result<Id<'a>> {
        Ok(Id::new(&self.expect(token)?[1..], arena))
    }

    /// At an opening bracket, passes all up to its partner without making tokens of it.
    pub fn skip_group(&mut self) -> Result<()> {
        let (open, close) = match self.token {
            Token::OpenParen => (b'(', b')'),
            Token::OpenBracket => (b'[', b']'),
            Token::OpenBrace => (b'{', b'}'),
            Token::Less => (b'<', b'>'),
            _ => return Err(self.expected("`(`")),
        };
        let Some(end) = group_end(self.lexer.source(), self.start(), open, close) else {
            return Err(
                Fault::new(Code::Syntax, format!("this `{}` is never closed", char::from(open))).at(self.span())
            );
        };
        self.seek(end);
        Ok(())
    }

    #[cold]
    pub fn expected(&self, what: &str) -> Fault {
        let found = match (self.token, self.spelling()) {
            (Token::End, _) => "the end of the file".into(),
            (Token::Invalid, [b'"', ..] | [_, b'"', ..]) => "a string that is never closed".into(),
            (Token::String | Token::Bytes, _) => "a string".into(),
            (_, spelling) => format!("`{}`", Name(&spelling[..spelling.len().min(60)])),
        };
        Fault::new(Code::Syntax, format!("expected {what}, found {found}")).at(self.span())
    }
}

/// The position past the bracket that closes the one at `start`.
fn group_end(text: &[u8], start: usize, open: u8, close: u8) -> Option<usize> {
    let find =
        |from: usize, test: &dyn Fn(&[u8]) -> bool, width| Some(from + text[from..].windows(width).position(test)?);
    let mut position = start;
    let mut depth = 0usize;
    loop {
        position += next_of(&text[position..], [open, close, b'"', b';', b'/'])?;
        match text[position] {
            b'"' => position += 1 + next_of(&text[position + 1..], [b'"'])?,
            b';' => position += next_of(&text[position..], [b'\n', b'\r'])?,
            b'/' if text.get(position + 1) == Some(&b'*') => {
                position = find(position + 2, &|pair| pair == b"*/", 2)? + 1
            }
            byte if byte == open => depth += 1,
            byte if byte == close && depth == 1 => return Some(position + 1),
            byte if byte == close => depth -= 1,
            _ => {}
        }
        position += 1;
    }
}

/// The first position of one of `wanted`. Whole chunks are tested without a branch, which vectorizes.
#[inline]
fn next_of<const N: usize>(text: &[u8], wanted: [u8; N]) -> Option<usize> {
    let is_wanted = |&byte: &u8| wanted.iter().fold(false, |found, &other| found | (byte == other));
    let is_plain = |chunk: &&[u8; 32]| !chunk.iter().fold(false, |found, byte| found | is_wanted(byte));
    let start = 32 * text.as_chunks().0.iter().take_while(is_plain).count();
    Some(start + text[start..].iter().position(is_wanted)?)
}

#[inline]
pub fn decimal(digits: &[u8]) -> Option<u64> {
    digits.first()?;
    digits.iter().try_fold(0u64, |number, &digit| {
        let digit = digit.wrapping_sub(b'0');
        if digit < 10 { number.checked_mul(10)?.checked_add(digit.into()) } else { None }
    })
}

/// Undoes `\\` and `\XX`. Any other backslash stands for itself.
pub fn unescape<'a>(mut text: &'a [u8], arena: &'a Bump) -> Name<'a> {
    if !text.contains(&b'\\') {
        return Name(text);
    }
    let digit = |byte: u8| char::from(byte).to_digit(16).map(|digit| digit as u8);
    let mut bytes = Vec::with_capacity(text.len());
    while let Some(&first) = text.first() {
        let (byte, length) = match *text {
            [b'\\', b'\\', ..] => (b'\\', 2),
            [b'\\', high, low, ..] => {
                digit(high).zip(digit(low)).map_or((first, 1), |(high, low)| (high << 4 | low, 3))
            }
            _ => (first, 1),
        };
        bytes.push(byte);
        text = &text[length..];
    }
    Name(arena.alloc_slice_copy(&bytes))
}
