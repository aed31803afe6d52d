//! Operands: names of values, and constants.

use super::cursor::{Id, decimal, unescape};
use super::lexer::Token;
use super::{Parser, keywords, numbers, undefined};
use crate::diagnostic::{At, Fault, Result};
use crate::ir::{Assembly, Block, Map, Name, Op, Type, TypeKind, Value, print};
use crate::read::builder::{Stage, invalid, unknown};

/// What `blockaddress` needs, by the address of each function.
#[derive(Default)]
pub struct BlockAddresses<'a> {
    /// The constants that wait for the body, each with its label.
    pub waiting: Map<Value, Vec<(Value, Id<'a>, At)>>,
    /// The named blocks of a body that has been read.
    names: Map<Value, Map<Name<'a>, Block>>,
}

impl<'a> Parser<'a> {
    /// A type and then a value of it.
    #[inline]
    pub(super) fn typed(&mut self, stage: Stage) -> Result<Value> {
        let ty = self.ty()?;
        self.value(stage, ty)
    }

    #[inline]
    pub(super) fn value(&mut self, stage: Stage, ty: Type) -> Result<Value> {
        let start = self.input.start();
        let value = self.unchecked_value(stage, ty)?;
        if self.builder.ty(value) == ty { Ok(value) } else { Err(self.mismatch(value, ty, start)) }
    }

    #[cold]
    fn mismatch(&self, value: Value, expected: Type, start: usize) -> Fault {
        let [found, expected] = [self.builder.ty(value), expected].map(|ty| print::ty(&self.builder.types, ty));
        invalid(format!("a value of type `{found}` is used as `{expected}`")).at(self.input.since(start))
    }

    /// A value that takes the type `ty` if it has none of its own.
    #[inline]
    pub(super) fn unchecked_value(&mut self, stage: Stage, ty: Type) -> Result<Value> {
        if self.input.token == Token::Local && stage == Stage::Instruction {
            return self.local(ty);
        }
        let start = self.input.start();
        self.constant(ty)
            .map_err(|fault| if fault.0.labels.is_empty() { fault.at(self.input.since(start)) } else { fault })
    }

    fn constant(&mut self, ty: Type) -> Result<Value> {
        match self.input.token {
            Token::Integer | Token::HexInteger => self.integer(ty),
            Token::Float => {
                let spelling = self.input.take();
                let TypeKind::Float(format) = self.builder.types[ty] else {
                    return Err(invalid("a float is given a type that is no float"));
                };
                let words =
                    numbers::float(spelling, format).ok_or_else(|| invalid("the float does not fit its type"))?;
                self.builder.number(ty, &words)
            }
            Token::Global => self.symbol(),
            Token::Bytes => {
                let spelling = self.input.take();
                if self.builder.data_width(ty) != Some(1) {
                    return Err(invalid("a string is given a type that is no array of `i8`"));
                }
                self.builder.bytes(ty, unescape(&spelling[2..spelling.len() - 1], self.arena).0)
            }
            Token::OpenBracket | Token::OpenBrace | Token::Less => {
                self.nested("a constant", |parser| parser.aggregate(ty))
            }
            Token::Word => self.keyword_constant(ty),
            _ => Err(self.input.expected("a value")),
        }
    }

    fn integer(&mut self, ty: Type) -> Result<Value> {
        let spelling = self.input.take();
        let TypeKind::Int(bits) = self.builder.types[ty] else {
            return Err(invalid("an integer is given a type that is no integer"));
        };
        match decimal(spelling) {
            Some(word) => self.builder.number(ty, &[word]),
            None => self.builder.number(ty, &numbers::integer(spelling, bits)),
        }
    }

    pub(super) fn symbol(&mut self) -> Result<Value> {
        let at = self.input.span();
        let id = self.input.id(Token::Global, self.arena)?;
        self.symbols.get(&id).copied().ok_or_else(|| undefined('@', id, at))
    }

    fn aggregate(&mut self, ty: Type) -> Result<Value> {
        let (close, packed) = match self.input.take() {
            b"[" => (Token::CloseBracket, false),
            b"{" => (Token::CloseBrace, false),
            _ if self.input.eat(Token::OpenBrace) => (Token::CloseBrace, true),
            _ => (Token::Greater, false),
        };
        let members = self.list::<[Value; 16]>(close, |parser| parser.typed(Stage::Constant))?;
        if packed {
            self.input.expect(Token::Greater)?;
        }
        self.builder.aggregate(ty, &members)
    }

    fn keyword_constant(&mut self, ty: Type) -> Result<Value> {
        let word = self.input.word();
        let at = self.input.span();
        if !keywords::starts_constant(word) && self.input.peek() != Token::OpenParen {
            return Err(self.input.expected("a value"));
        }
        self.input.advance();
        match word {
            b"true" | b"false" => self.builder.number(Type::BOOL, &[(word == b"true").into()]),
            b"null" if !matches!(self.builder.types[ty], TypeKind::Pointer { .. } | TypeKind::Target { .. }) => {
                Err(invalid("`null` is given a type that is no pointer"))
            }
            b"null" | b"none" | b"zeroinitializer" => self.builder.filler(ty, Op::Zero),
            b"undef" => self.builder.filler(ty, Op::Undef),
            b"poison" => self.builder.filler(ty, Op::Poison),
            b"dso_local_equivalent" | b"no_cfi" => self.symbol(),
            b"asm" => self.assembly(),
            b"blockaddress" => self.block_address(),
            b"splat" => {
                self.input.expect(Token::OpenParen)?;
                let lane = self.nested("a constant", |parser| parser.typed(Stage::Constant))?;
                self.input.expect(Token::CloseParen)?;
                self.builder.splat(ty, lane)
            }
            _ => match keywords::pure(word) {
                Some(operation) => self.nested("a constant", |parser| parser.pure(Stage::Constant, operation)),
                None => Err(unknown(format_args!("the constant `{}`", Name(word))).at(at)),
            },
        }
    }

    fn assembly(&mut self) -> Result<Value> {
        let [side_effects, align_stack, intel_dialect, may_unwind] =
            ["sideeffect", "alignstack", "inteldialect", "unwind"].map(|word| self.input.eat_word(word));
        let text = self.input.string(self.arena)?;
        self.input.comma()?;
        let constraints = self.input.string(self.arena)?;
        Ok(self.builder.assembly(Assembly { text, constraints, side_effects, align_stack, intel_dialect, may_unwind }))
    }

    fn block_address(&mut self) -> Result<Value> {
        self.input.expect(Token::OpenParen)?;
        let function = self.symbol()?;
        self.input.comma()?;
        let at = self.input.span();
        let label = self.input.id(Token::Local, self.arena)?;
        self.input.expect(Token::CloseParen)?;
        let address = self.builder.block_address(function)?;
        let Some(blocks) = self
            .builder
            .as_function(function)
            .map(|function| &self.builder[function].blocks)
            .filter(|blocks| !blocks.is_empty())
        else {
            self.block_addresses.waiting.entry(function).or_default().push((address, label, at));
            return Ok(address);
        };
        // As in LLVM, only names outlive their body.
        let named = |block: &Block| Some((*self.builder.block_names.get(block)?, *block));
        let names =
            self.block_addresses.names.entry(function).or_insert_with(|| blocks.iter().filter_map(named).collect());
        let block = *names.get(&label.name()).ok_or_else(|| undefined('%', label, at))?;
        self.builder.point_at_block(address, block);
        Ok(address)
    }
}
