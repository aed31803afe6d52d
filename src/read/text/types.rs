//! Types, and the definitions of named ones.

use super::cursor::{Id, decimal};
use super::lexer::Token;
use super::outline::{Item, Kind, Outline};
use super::{Parser, defined_twice, undefined};
use crate::diagnostic::Result;
use crate::ir::{Declared, Field, Float, Map, Name, Space, Type, TypeKind};
use crate::read::builder::{Spelled, invalid};

#[derive(Default)]
pub struct NamedTypes<'a> {
    definitions: Map<Id<'a>, Definition>,
    /// While definitions are read, pointees are skipped: a struct may point at itself.
    is_defining: bool,
    /// Where each field is spelled whose pointee has been skipped.
    pointer_fields: Vec<(Field, usize)>,
}

#[derive(Clone, Copy)]
enum Definition {
    /// With the position past `type`.
    Unread(Item, usize),
    Unfinished,
    Read(Spelled),
}

impl<'a> Parser<'a> {
    pub(super) fn type_definitions(&mut self, outline: &Outline<'a>) -> Result<()> {
        let mut ids = Vec::new();
        for item in outline.items(Kind::Type) {
            self.begin(item.start);
            let at = self.input.span();
            let id = self.input.id(Token::Local, self.arena)?;
            self.input.expect(Token::Equals)?;
            self.input.expect_word("type")?;
            let mut definition = Definition::Unread(item, self.input.start());
            if self.input.eat_word("opaque") {
                self.end(item)?;
                definition = Definition::Read(self.builder.types.opaque_struct(id.name()).into());
            }
            if self.named_types.definitions.insert(id, definition).is_some() {
                return Err(defined_twice('%', id, at));
            }
            ids.push((id, item));
        }
        self.named_types.is_defining = true;
        for (id, item) in ids {
            self.begin(item.start);
            self.named_type(id, item.start)?;
        }
        self.named_types.is_defining = false;
        for (field, position) in std::mem::take(&mut self.named_types.pointer_fields) {
            self.begin(position);
            let pointee = self.spelled_type()?.pointee;
            self.builder.source.declared.extend(pointee.map(|pointee| (Declared::Field(field), pointee)));
        }
        Ok(())
    }

    fn named_type(&mut self, id: Id<'a>, start: usize) -> Result<Spelled> {
        let (item, position) = match self.named_types.definitions.get(&id) {
            Some(&Definition::Read(spelled)) => return Ok(spelled),
            Some(&Definition::Unread(item, position)) => (item, position),
            Some(Definition::Unfinished) => {
                return Err(invalid(format!("`%{id}` contains itself")).at(self.input.since(start)));
            }
            None => return Err(undefined('%', id, self.input.since(start))),
        };
        self.named_types.definitions.insert(id, Definition::Unfinished);
        let resume = self.input.clone();
        self.input.seek(position);
        let spelled = self.nested("a type", |parser| match (parser.input.token, parser.input.peek()) {
            (Token::OpenBrace, _) | (Token::Less, Token::OpenBrace) => {
                parser.struct_type(Some(id.name())).map(Spelled::from)
            }
            _ => parser.spelled_type(),
        })?;
        self.end(item)?;
        self.input = resume;
        self.named_types.definitions.insert(id, Definition::Read(spelled));
        Ok(spelled)
    }

    #[inline]
    pub(super) fn ty(&mut self) -> Result<Type> {
        Ok(self.spelled_type()?.ty)
    }

    #[inline]
    pub(super) fn spelled_type(&mut self) -> Result<Spelled> {
        let base = match self.input.token {
            _ if self.named_types.is_defining => return self.type_in_definition(),
            Token::IntType => self.int_type()?.into(),
            _ => self.base_type()?,
        };
        if matches!(self.input.token, Token::Star | Token::OpenParen | Token::Word) {
            self.suffixes(base)
        } else {
            Ok(base)
        }
    }

    fn type_in_definition(&mut self) -> Result<Spelled> {
        let resume = self.input.clone();
        if !self.names_opaque_struct()
            && let Some(space) = self.skip_type()?
        {
            return Ok(self.builder.pointer_type(space).into());
        }
        self.input = resume;
        let base = self.base_type()?;
        self.suffixes(base)
    }

    /// Whether this may be a handle, which needs no definition that is still to be read.
    fn names_opaque_struct(&self) -> bool {
        let id = (self.input.token == Token::Local).then(|| Id::new(&self.input.spelling()[1..], self.arena));
        let Some(Definition::Read(spelled)) = id.and_then(|id| self.named_types.definitions.get(&id)) else {
            return false;
        };
        matches!(self.builder.types[spelled.ty], TypeKind::Struct(body) if body.opaque)
            && self.input.peek() != Token::OpenParen
    }

    /// Passes a type, and gives its address space if it is a typed pointer.
    fn skip_type(&mut self) -> Result<Option<Space>> {
        match self.input.token {
            Token::OpenBracket | Token::OpenBrace | Token::Less => self.input.skip_group()?,
            _ => self.input.advance(),
        }
        let mut outermost = None;
        loop {
            if self.input.token == Token::OpenParen {
                self.input.skip_group()?;
                outermost = None;
                continue;
            }
            let space = self.address_space()?;
            if !self.input.eat(Token::Star) {
                return Ok(outermost);
            }
            outermost = space.or(Some(Space::FUNCTION));
        }
    }

    #[inline]
    fn int_type(&mut self) -> Result<Type> {
        let bits = decimal(&self.input.take()[1..]).unwrap_or(u64::MAX);
        self.builder.int_type(bits)
    }

    fn base_type(&mut self) -> Result<Spelled> {
        let start = self.input.start();
        let ty = match self.input.token {
            Token::IntType => self.int_type()?,
            Token::Ptr => {
                self.input.advance();
                let space = self.address_space()?.unwrap_or(Space::FUNCTION);
                self.builder.pointer_type(space)
            }
            Token::SimpleType => self.simple_type(),
            Token::Local => {
                let id = self.input.id(Token::Local, self.arena)?;
                return self.named_type(id, start);
            }
            Token::OpenBracket | Token::OpenBrace | Token::Less | Token::Target => {
                self.nested("a type", Self::compound_type)?
            }
            _ => return Err(self.input.expected("a type")),
        };
        Ok(ty.into())
    }

    fn simple_type(&mut self) -> Type {
        let kind = match self.input.take() {
            b"void" => return Type::VOID,
            b"half" => return Type::F16,
            b"float" => return Type::F32,
            b"double" => return Type::F64,
            b"bfloat" => TypeKind::Float(Float::BFloat),
            b"x86_fp80" => TypeKind::Float(Float::X86Fp80),
            b"fp128" => TypeKind::Float(Float::Fp128),
            b"ppc_fp128" => TypeKind::Float(Float::PpcFp128),
            b"label" => TypeKind::Keyword("label"),
            b"metadata" => TypeKind::Keyword("metadata"),
            b"token" => TypeKind::Keyword("token"),
            b"x86_amx" => TypeKind::Keyword("x86_amx"),
            _ => TypeKind::Keyword("x86_mmx"),
        };
        self.builder.types.intern(kind)
    }

    fn compound_type(&mut self) -> Result<Type> {
        match self.input.token {
            Token::Target => self.target_type(),
            Token::OpenBracket => {
                self.input.advance();
                let (length, element) = self.count_and_element(Token::CloseBracket)?;
                self.builder.array_type(element, length)
            }
            Token::Less if self.input.peek() != Token::OpenBrace => {
                self.input.advance();
                let scalable = self.input.eat_word("vscale") && self.input.eat_word("x");
                let (lanes, element) = self.count_and_element(Token::Greater)?;
                self.builder.vector_type(element, lanes, scalable)
            }
            _ => self.struct_type(None),
        }
    }

    fn count_and_element(&mut self, close: Token) -> Result<(u64, Type)> {
        let count = self.input.unsigned()?;
        self.input.expect_word("x")?;
        let element = self.ty()?;
        self.input.expect(close)?;
        Ok((count, element))
    }

    fn struct_type(&mut self, name: Option<Name<'a>>) -> Result<Type> {
        let packed = self.input.eat(Token::Less);
        self.input.expect(Token::OpenBrace)?;
        let mut starts = Vec::new();
        let members = self.list::<[Type; 8]>(Token::CloseBrace, |parser| {
            starts.extend(name.map(|_| parser.input.start()));
            parser.ty()
        })?;
        if packed {
            self.input.expect(Token::Greater)?;
        }
        let ty = self.builder.struct_type(name, &members, packed)?;
        let types = &self.builder.module.types;
        let fields = types.fields_of(ty).iter().copied().zip(starts);
        self.named_types.pointer_fields.extend(fields.filter(|&(field, _)| types.is_pointer(types[field].ty)));
        Ok(ty)
    }

    fn target_type(&mut self) -> Result<Type> {
        self.input.advance();
        self.input.expect(Token::OpenParen)?;
        let name = self.input.string(self.arena)?;
        let mut types = Vec::new();
        let mut ints = Vec::new();
        while self.input.next_item(false, Token::CloseParen)? {
            match self.input.token {
                Token::Integer => ints
                    .push(self.input.unsigned()?.try_into().map_err(|_| invalid("a type's parameter is too large"))?),
                _ => types.push(self.ty()?),
            }
        }
        self.builder.target_type(name, &types, &ints)
    }

    /// The `*` of typed pointers and the parameter lists of function types.
    fn suffixes(&mut self, mut spelled: Spelled) -> Result<Spelled> {
        loop {
            spelled = match self.input.token {
                Token::OpenParen => self.nested("a type", |parser| parser.function_type(spelled.ty))?.into(),
                _ if self.input.token == Token::Star || self.input.word() == b"addrspace" => {
                    let space = self.address_space()?.unwrap_or(Space::FUNCTION);
                    self.input.expect(Token::Star)?;
                    self.builder.typed_pointer(spelled.ty, space)
                }
                _ => return Ok(spelled),
            };
        }
    }

    fn function_type(&mut self, result: Type) -> Result<Type> {
        self.input.advance();
        let mut params = smallvec::SmallVec::<[Type; 8]>::new();
        let mut variadic = false;
        while self.input.next_item(params.is_empty(), Token::CloseParen)? {
            variadic = self.input.eat(Token::Ellipsis);
            if variadic {
                self.input.expect(Token::CloseParen)?;
                break;
            }
            params.push(self.ty()?);
        }
        self.builder.function_type(result, &params, variadic)
    }

    /// `addrspace(n)`, if it stands here.
    #[inline]
    pub(super) fn address_space(&mut self) -> Result<Option<Space>> {
        if !self.input.eat_word("addrspace") {
            return Ok(None);
        }
        self.input.expect(Token::OpenParen)?;
        let number = match self.input.token {
            Token::String => self.space_in_layout()?,
            _ => self.input.unsigned()?,
        };
        self.input.expect(Token::CloseParen)?;
        self.builder.space(number).map(Some)
    }

    /// `"A"`, `"G"` or `"P"`: the space that the data layout gives under that letter.
    fn space_in_layout(&mut self) -> Result<u64> {
        let letter @ (b"A" | b"G" | b"P") = self.input.string(self.arena)?.0 else {
            return Err(invalid("an address space is a number, \"A\", \"G\" or \"P\""));
        };
        let mut parts = self.builder.source.data_layout.0.split(|&byte| byte == b'-');
        Ok(parts.find_map(|part| decimal(part.strip_prefix(letter)?)).unwrap_or(0))
    }
}
