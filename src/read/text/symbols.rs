//! Variables, aliases and the headers of functions.
//!
//! Each is read in two parts. The head gives the symbol and its address, and needs only types. The tail
//! may mention any symbol and any metadata.

use smallvec::SmallVec;

use super::attributes::Site;
use super::cursor::Id;
use super::lexer::Token;
use super::outline::{Item, Kind, Outline};
use super::{Parser, defined_twice, keywords};
use crate::diagnostic::{At, Result};
use crate::ir::{Function, Global, GlobalKind, Linkage, Name, Place, Space, Symbol, Type, Value};
use crate::read::builder::{
    COMDAT_SELECTIONS, DLL_STORAGES, NodeId, Spelled, Stage, THREAD_LOCAL_MODELS, alignment, invalid, unknown,
};

pub struct GlobalHead {
    item: Item,
    global: Global,
    has_initializer: bool,
    tail: usize,
}

pub struct FunctionHead<'a> {
    pub item: Item,
    pub function: Function,
    pub is_definition: bool,
    /// What each parameter is called, if anything.
    pub params: Vec<Option<Id<'a>>>,
    attachments: Vec<(Name<'a>, NodeId)>,
    /// Where the part that is still to be read starts.
    pub rest: usize,
}

const KINDS: &[(&str, GlobalKind)] = &[
    ("global", GlobalKind::Variable),
    ("constant", GlobalKind::Constant),
    ("alias", GlobalKind::Alias),
    ("ifunc", GlobalKind::IndirectFunction),
];

impl<'a> Parser<'a> {
    /// Declares every symbol, in the order that bitcode has: variables, functions, aliases.
    pub(super) fn symbol_heads(&mut self, outline: &Outline<'a>) -> Result<(Vec<GlobalHead>, Vec<FunctionHead<'a>>)> {
        let (aliases, variables): (Vec<Item>, Vec<Item>) =
            outline.items(Kind::Global).partition(|&item| self.is_alias(item));
        let variables = variables.into_iter().map(|item| self.global_head(item)).collect::<Result<Vec<_>>>()?;
        let functions = outline.items(Kind::Function).map(|item| self.function_head(item)).collect::<Result<_>>()?;
        let mut globals = aliases.into_iter().map(|item| self.global_head(item)).collect::<Result<Vec<_>>>()?;
        globals.extend(variables);
        Ok((globals, functions))
    }

    /// `$name = comdat any`.
    pub(super) fn comdat(&mut self) -> Result<()> {
        let name = self.input.id(Token::Comdat, self.arena)?.name();
        self.input.expect(Token::Equals)?;
        self.input.expect_word("comdat")?;
        // Up to LLVM 12, this was the word.
        let older = self.input.eat_word("noduplicates").then_some("nodeduplicate");
        let selection = older.or_else(|| self.one_of(&COMDAT_SELECTIONS));
        self.builder.source.comdats.insert(name, selection.ok_or_else(|| self.input.expected("a kind of comdat"))?);
        Ok(())
    }

    /// Passes the one of `words` that stands here.
    fn one_of(&mut self, words: &[&'static str]) -> Option<&'static str> {
        words.iter().copied().find(|word| !word.is_empty() && self.input.eat_word(word))
    }

    fn thread_local(&mut self) -> Result<&'static str> {
        if !self.input.eat_word("thread_local") {
            return Ok("");
        }
        if self.input.token != Token::OpenParen {
            return Ok("thread_local");
        }
        let model = Name(self.in_parentheses(|parser| parser.input.expect(Token::Word))?);
        let spelled = format!("thread_local({model})");
        let known = THREAD_LOCAL_MODELS.into_iter().find(|&known| known == spelled);
        known.ok_or_else(|| unknown(format_args!("the thread-local model `{model}`")))
    }

    fn is_alias(&mut self, item: Item) -> bool {
        self.input.seek(item.start);
        while self.input.start() < item.end {
            match self.input.eat_one_of(KINDS) {
                Some(kind) => return matches!(kind, GlobalKind::Alias | GlobalKind::IndirectFunction),
                None => self.input.advance(),
            }
        }
        false
    }

    fn define_symbol(&mut self, id: Id<'a>, at: At, address: Value) -> Result<()> {
        self.builder[address].place = Place(address);
        self.builder.source.text_offsets[address] = self.statement as u32;
        self.symbols.insert(id, address).map_or(Ok(()), |_| Err(defined_twice('@', id, at)))
    }

    /// The linkage, if it is stated, and the other words that both kinds of symbol start with.
    fn symbol_prefix(&mut self, symbol: &mut Symbol<'a>) -> Option<Linkage> {
        let linkage = self.input.eat_one_of(keywords::LINKAGES);
        symbol.linkage = linkage.unwrap_or_default();
        symbol.dso_local = self.input.eat_one_of(&[("dso_local", true), ("dso_preemptable", false)]).unwrap_or(false);
        let visibilities = [("default", ""), ("hidden", "hidden"), ("protected", "protected")];
        symbol.visibility = self.input.eat_one_of(&visibilities).unwrap_or_default();
        symbol.dll_storage = self.one_of(&DLL_STORAGES).unwrap_or_default();
        symbol.dso_local |= symbol.is_implicitly_local();
        linkage
    }

    fn unnamed_addr(&mut self) -> &'static str {
        self.one_of(&["unnamed_addr", "local_unnamed_addr"]).unwrap_or_default()
    }

    fn global_head(&mut self, item: Item) -> Result<GlobalHead> {
        self.begin(item.start);
        let at = self.input.span();
        let id = self.input.id(Token::Global, self.arena)?;
        self.input.expect(Token::Equals)?;
        let mut symbol = Symbol { name: id.name(), ..Symbol::default() };
        let linkage = self.symbol_prefix(&mut symbol);
        let thread_local = self.thread_local()?;
        symbol.unnamed_addr = self.unnamed_addr();
        let mut space = self.address_space()?.unwrap_or(Space::FUNCTION);
        let externally_initialized = self.input.eat_word("externally_initialized");
        let kind =
            self.input.eat_one_of(KINDS).ok_or_else(|| self.input.expected("`global`, `constant` or `alias`"))?;
        let is_variable = matches!(kind, GlobalKind::Variable | GlobalKind::Constant);
        let (content, tail) = if is_variable { (self.ty()?, self.input.start()) } else { self.alias_type(&mut space)? };
        if is_variable && !self.builder.has_values(content) {
            return Err(invalid("a variable cannot be `void`, a label, metadata or a function"));
        }
        let global = self.builder.add_global(symbol, space, content);
        let data = &mut self.builder[global];
        data.kind = kind;
        data.thread_local = thread_local;
        data.externally_initialized = externally_initialized;
        self.define_symbol(id, at, self.builder[global].address)?;
        let has_initializer = !is_variable || !matches!(linkage, Some(Linkage::External | Linkage::ExternWeak));
        Ok(GlobalHead { item, global, has_initializer, tail })
    }

    /// An alias's content and where its aliasee starts. Up to LLVM 3.7 the aliasee's type tells the content.
    fn alias_type(&mut self, space: &mut Space) -> Result<(Type, usize)> {
        let mut start = self.input.start();
        let mut content = None;
        if self.input.token != Token::Word {
            let first = self.spelled_type()?;
            content = first.pointee;
            *space = self.builder.types.space(first.ty).unwrap_or(*space);
            if self.input.eat(Token::Comma) {
                content = Some(first.ty);
                start = self.input.start();
                let aliasee = if self.input.token == Token::Word { Type::VOID } else { self.ty()? };
                *space = self.builder.types.space(aliasee).unwrap_or(Space::FUNCTION);
            }
        }
        Ok((content.unwrap_or(Type::I8), start))
    }

    pub(super) fn global_tail(&mut self, head: &GlobalHead) -> Result<()> {
        self.input.seek(head.tail);
        self.statement = head.item.start;
        let (address, content, mut symbol) = {
            let data = &self.builder[head.global];
            (data.address, data.content, data.symbol)
        };
        self.builder[head.global].initializer = match self.builder[head.global].kind {
            _ if !head.has_initializer => None,
            GlobalKind::Variable | GlobalKind::Constant => Some(self.value(Stage::Constant, content)?),
            _ if self.input.token != Token::Word => Some(self.typed(Stage::Constant)?),
            // An aliasee that is an expression has no type in front.
            _ => {
                let aliasee = self.unchecked_value(Stage::Constant, self.builder.ty(address))?;
                self.builder[address].ty = self.builder.ty(aliasee);
                Some(aliasee)
            }
        };
        let mut attachments = Vec::new();
        while self.input.eat(Token::Comma) {
            if self.symbol_property(&mut symbol, &mut attachments)? {
                continue;
            }
            // A code model, a sanitizer's mark or their like.
            self.input.expect(Token::Word)?;
            self.input.eat(Token::String);
        }
        self.builder[head.global].attributes = self.attributes(Site::Symbol)?;
        symbol.metadata = self.builder.symbol_metadata(address, &attachments)?;
        self.builder[head.global].symbol = symbol;
        self.end(head.item)
    }

    /// Reads one of the things that may follow both a variable and a function's parameters.
    fn symbol_property(&mut self, symbol: &mut Symbol<'a>, attachments: &mut Vec<(Name<'a>, NodeId)>) -> Result<bool> {
        if self.input.token == Token::MetadataName && self.input.peek() != Token::Equals {
            attachments.push(self.symbol_attachment()?);
        } else if self.input.eat_word("align") {
            symbol.align = alignment(self.input.unsigned()?)?;
        } else if self.input.eat_word("section") {
            symbol.section = self.input.string(self.arena)?;
        } else if self.input.eat_word("partition") {
            self.input.expect(Token::String)?;
        } else if self.input.eat_word("comdat") {
            symbol.comdat = Some(symbol.name);
            if self.input.token == Token::OpenParen {
                symbol.comdat =
                    Some(self.in_parentheses(|parser| parser.input.id(Token::Comdat, parser.arena))?.name());
            }
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn function_head(&mut self, item: Item) -> Result<FunctionHead<'a>> {
        self.begin(item.start);
        let is_definition = self.input.take() == b"define";
        let mut attachments = Vec::new();
        while self.input.token == Token::MetadataName {
            attachments.push(self.symbol_attachment()?);
        }
        let mut symbol = Symbol::default();
        self.symbol_prefix(&mut symbol);
        let convention = self.convention()?;
        let result_attributes = self.attributes(Site::Value)?;
        let mut spelling = SmallVec::<[Spelled; 8]>::from_slice(&[self.spelled_type()?]);
        let at = self.input.span();
        let id = self.input.id(Token::Global, self.arena)?;
        symbol.name = id.name();

        let mut params = Vec::new();
        let mut starts = Vec::new();
        let mut param_attributes = Vec::new();
        let mut variadic = false;
        self.input.expect(Token::OpenParen)?;
        while self.input.next_item(params.is_empty(), Token::CloseParen)? {
            variadic = self.input.eat(Token::Ellipsis);
            if variadic {
                self.input.expect(Token::CloseParen)?;
                break;
            }
            let start = self.input.start();
            let spelled = self.spelled_type()?;
            let attributes = self.attributes(Site::Value)?;
            param_attributes.push(self.builder.with_pointee(attributes, spelled.pointee));
            let is_named = self.input.token == Token::Local;
            starts.push(if is_named { self.input.start() } else { start });
            params.push(if is_named { Some(self.input.id(Token::Local, self.arena)?) } else { None });
            spelling.push(spelled);
        }
        symbol.unnamed_addr = self.unnamed_addr();
        let space = self.address_space()?.unwrap_or(self.builder.types.layout.program_space);
        let function_attributes = self.attributes(Site::Symbol)?;

        let param_types: SmallVec<[Type; 8]> = spelling[1..].iter().map(|spelled| spelled.ty).collect();
        let signature = self.builder.function_type(spelling[0].ty, &param_types, variadic)?;
        let function = self.builder.declare_function(symbol, signature, &spelling, space)?;
        self.builder[function].convention = convention;
        self.builder[function].attributes =
            self.attribute_list(function_attributes, result_attributes, &param_attributes);
        for (&param, start) in self.builder[function].params.iter().zip(starts) {
            self.builder.source.text_offsets[param] = start as u32;
        }
        self.define_symbol(id, at, self.builder[function].address)?;
        Ok(FunctionHead { item, function, is_definition, params, attachments, rest: self.input.start() })
    }

    pub(super) fn function_tail(&mut self, head: &mut FunctionHead<'a>) -> Result<()> {
        self.input.seek(head.rest);
        self.statement = head.item.start;
        let mut symbol = self.builder[head.function].symbol;
        loop {
            if self.input.eat_word("personality") {
                self.builder[head.function].personality = Some(self.typed(Stage::Constant)?);
            } else if self.input.eat_word("gc") {
                self.builder[head.function].collector = self.input.string(self.arena)?;
            } else if let word @ (b"prefix" | b"prologue") = self.input.word() {
                return Err(unknown(format_args!("a function's `{}` data", Name(word))).at(self.input.span()));
            } else if !self.symbol_property(&mut symbol, &mut head.attachments)? {
                // Only attributes may still follow, as `prefalign(16)` does.
                let start = self.input.start();
                self.attributes(Site::Symbol)?;
                if self.input.start() == start {
                    break;
                }
            }
        }
        symbol.metadata = self.builder.symbol_metadata(self.builder[head.function].address, &head.attachments)?;
        self.builder[head.function].symbol = symbol;
        head.rest = self.input.start();
        if head.is_definition { self.input.expect(Token::OpenBrace).map(drop) } else { self.end(head.item) }
    }
}
