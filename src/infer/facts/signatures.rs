//! Reads types in LLVM's typed syntax, for the user's hints and for the C library's signatures.
//!
//! A line declares a function, a global or a struct, as LLVM 14 would write it. The readers cannot
//! serve here because they erase all but the first star. Two words are added: `void*` is a pointer
//! that joins nothing, and `size_t` is the integer as wide as an address.

use logos::{Lexer, Logos};

use super::declaration::{Declaration, Origin, Shape, Slot, Spelling};
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Declared, Map, Module, Name, Op, Space, Type, TypeKind, Value, print};

#[derive(Logos, Clone, Copy, PartialEq)]
#[logos(skip r"[ \t\r]+")]
enum Token<'t> {
    #[regex(r"[A-Za-z_][A-Za-z0-9_]*|\.\.\.|[0-9]+|[*,=(){}<>\[\]]")]
    Word(&'t str),
    #[regex(r#"%([-A-Za-z0-9$._]+|"[^"]*")"#, |lexer| lexer.slice()[1..].trim_matches('"'))]
    Local(&'t str),
    #[regex(r#"@([-A-Za-z0-9$._]+|"[^"]*")"#, |lexer| lexer.slice()[1..].trim_matches('"'))]
    Global(&'t str),
    #[token(";")]
    End,
}

type Parsed<T> = std::result::Result<T, String>;

pub struct Parser<'m, 'a, 't> {
    module: &'m mut Module<'a>,
    structs: Map<Name<'a>, Type>,
    symbols: Map<Name<'a>, Value>,
    nesting: u32,
    origin: Origin,
    lexer: Lexer<'t, Token<'t>>,
    token: Token<'t>,
}

impl<'m, 'a, 't> Parser<'m, 'a, 't> {
    pub fn new(module: &'m mut Module<'a>, nesting: u32) -> Self {
        let name = |ty| if let TypeKind::Struct(body) = module.types[ty] { Some((body.name?, ty)) } else { None };
        let structs = module.types.all().filter_map(name).collect();
        let functions = module.live_functions().into_iter().map(|it| (module[it].symbol.name, module[it].address));
        let globals = module.live_globals().into_iter().map(|it| (module[it].symbol.name, module[it].address));
        let symbols = functions.chain(globals).collect();
        Self { module, structs, symbols, nesting, origin: Origin::Standard, lexer: Token::lexer(""), token: Token::End }
    }

    /// A hint about something that the module lacks is passed over, as a header's declaration is.
    pub fn hints(mut self, text: &'t str) -> Result<Vec<Declaration>> {
        let mut found = Vec::new();
        for (line, text) in (1..).zip(text.lines()) {
            self.origin = Origin::Hint { line };
            let fault = |why| Fault::new(Code::InvalidHint, format!("line {line} of the hints: {why}"));
            found.extend(self.line(text).map_err(fault)?);
        }
        Ok(found)
    }

    /// A function that has a library's name and another signature is not the library's.
    pub fn standard(&mut self, line: &'t str) -> Vec<Declaration> {
        self.line(line).unwrap_or_default()
    }

    /// One type, without what its pointers point at.
    pub fn one_type(&mut self, text: &'t str) -> Option<Type> {
        self.origin = Origin::Hint { line: 0 };
        self.lexer = Token::lexer(text);
        let ty = self.advance().and_then(|_| self.ty(0)).ok()?;
        (self.token == Token::End).then_some(ty.erased)
    }

    fn line(&mut self, text: &'t str) -> Parsed<Vec<Declaration>> {
        self.lexer = Token::lexer(text);
        self.advance()?;
        let found = match self.advance()? {
            Token::End => return Ok(Vec::new()),
            Token::Word("declare") => self.function(),
            Token::Global(name) => self.global(name),
            Token::Local(name) => self.struct_body(name),
            Token::Word(_) => Err("a hint starts with `declare`, `@global =` or `%struct =`".into()),
        }?;
        if self.token == Token::End { Ok(found) } else { Err(self.expected("the end of the line")) }
    }

    fn advance(&mut self) -> Parsed<Token<'t>> {
        let next = if self.lexer.slice() == ";" { Ok(Token::End) } else { self.lexer.next().unwrap_or(Ok(Token::End)) };
        let next = next.map_err(|()| format!("`{}` has no meaning here", Name(self.lexer.slice().as_bytes())))?;
        Ok(std::mem::replace(&mut self.token, next))
    }

    fn eat(&mut self, word: &str) -> Parsed<bool> {
        if matches!(self.token, Token::Word(next) if next == word) { self.advance().map(|_| true) } else { Ok(false) }
    }

    fn expect(&mut self, word: &str) -> Parsed<()> {
        if self.eat(word)? { Ok(()) } else { Err(self.expected(&format!("`{word}`"))) }
    }

    fn expected(&self, what: &str) -> String {
        match self.token {
            Token::End => format!("expected {what}, and found the end of the line"),
            _ => format!("expected {what}, and found `{}`", Name(self.lexer.slice().as_bytes())),
        }
    }

    fn number(&mut self) -> Parsed<u32> {
        let number = if let Token::Word(digits) = self.token { digits.parse().ok() } else { None };
        let number = number.ok_or_else(|| self.expected("a number"))?;
        self.advance().map(|_| number)
    }

    fn symbol(&self, name: &str) -> Option<Op<'a>> {
        self.symbols.get(&Name(self.module.arena.alloc_str(name).as_bytes())).map(|&address| self.module.op(address))
    }

    fn function(&mut self) -> Parsed<Vec<Declaration>> {
        let result = self.ty(0)?;
        let Token::Global(name) = self.token else { return Err(self.expected("the function's `@name`")) };
        self.advance()?;
        self.expect("(")?;
        let params = self.list(")", 0)?.0;
        let Some(Op::Function(function)) = self.symbol(name) else { return Ok(Vec::new()) };
        let data = &self.module[function];
        let own = data.params.iter().map(|&param| (Slot::Declared(Declared::Param(param)), self.module.ty(param)));
        let own_result = (Slot::Declared(Declared::Result(function)), self.module.types.signature(data.signature).0);
        self.pair("parameters", [own_result].into_iter().chain(own).collect(), [result].into_iter().chain(params))
    }

    fn global(&mut self, name: &str) -> Parsed<Vec<Declaration>> {
        self.expect("=")?;
        self.eat("external")?;
        self.address_space()?;
        if !self.eat("constant")? {
            self.expect("global")?;
        }
        let content = self.ty(0)?;
        let Some(Op::Global(global)) = self.symbol(name) else { return Ok(Vec::new()) };
        self.pair("values", vec![(Slot::Content(global), self.module[global].content)], [content])
    }

    fn struct_body(&mut self, name: &str) -> Parsed<Vec<Declaration>> {
        self.expect("=")?;
        self.expect("type")?;
        let name = Name(self.module.arena.alloc_str(name).as_bytes());
        let known = self.structs.get(&name).copied();
        if self.eat("opaque")? {
            self.structs.insert(name, known.unwrap_or_else(|| self.module.types.opaque_struct(name)));
            return Ok(Vec::new());
        }
        // A new struct may point at itself, which says nothing, as its own fields are never used.
        let origin = self.origin;
        self.origin = if known.is_some() { origin } else { Origin::Standard };
        let body = self.members(0);
        self.origin = origin;
        let (members, packed) = body?;
        let types = &mut self.module.types;
        let erased: Vec<Type> = members.iter().map(|member| member.erased).collect();
        let ty = known.unwrap_or_else(|| types.new_struct(Some(name), &erased, packed));
        self.structs.insert(name, ty);
        let own = types.fields_of(ty).iter().map(|&field| (Slot::Declared(Declared::Field(field)), types[field].ty));
        let own = own.collect();
        self.pair("fields", own, members)
    }

    /// Matches the module's slots with what is spelled for them.
    fn pair(
        &self,
        what: &str,
        own: Vec<(Slot, Type)>,
        spelled: impl IntoIterator<Item = Spelling>,
    ) -> Parsed<Vec<Declaration>> {
        let types = &self.module.types;
        let spelled = Vec::from_iter(spelled);
        if own.len() != spelled.len() {
            return Err(format!("the module has another number of {what} here"));
        }
        let mut found = Vec::new();
        for ((slot, ty), spelling) in own.into_iter().zip(spelled) {
            if types.is_pointer(types.decay(ty)) != types.is_pointer(types.decay(spelling.erased)) {
                let [own, hinted] = [ty, spelling.erased].map(|ty| print::ty(types, ty));
                return Err(format!("the module has `{own}` where the hint has `{hinted}`"));
            }
            if let Shape::Pointer(pointee) = spelling.shape {
                found.push(Declaration { slot, origin: self.origin, pointee: *pointee });
            }
        }
        Ok(found)
    }

    /// Types up to `end`, and whether `...` follows them. Names of parameters are passed over.
    fn list(&mut self, end: &str, depth: u32) -> Parsed<(Vec<Spelling>, bool)> {
        let mut items = Vec::new();
        while !self.eat(end)? {
            if !items.is_empty() {
                self.expect(",")?;
            }
            if end == ")" && self.eat("...")? {
                return self.expect(end).map(|()| (items, true));
            }
            items.push(self.ty(depth + 1)?);
            if let Token::Local(_) = self.token {
                self.advance()?;
            }
        }
        Ok((items, false))
    }

    fn members(&mut self, depth: u32) -> Parsed<(Vec<Spelling>, bool)> {
        let packed = self.eat("<")?;
        self.expect("{")?;
        let members = self.list("}", depth)?.0;
        if !members.iter().all(|member| self.has_size(member.erased)) {
            return Err("a field must have a size".into());
        }
        if packed { self.expect(">") } else { Ok(()) }.map(|()| (members, packed))
    }

    fn has_size(&self, ty: Type) -> bool {
        match self.module.types[self.module.types.decay(ty)] {
            TypeKind::Void | TypeKind::Function { .. } => false,
            TypeKind::Struct(body) => !body.opaque,
            _ => true,
        }
    }

    fn address_space(&mut self) -> Parsed<Option<Space>> {
        if !self.eat("addrspace")? {
            return Ok(None);
        }
        let number = self.expect("(").and_then(|()| self.number())?;
        self.expect(")").map(|()| Some(Space(number)))
    }

    fn ty(&mut self, mut depth: u32) -> Parsed<Spelling> {
        let too_deep = format!("a type nests more than {} deep", self.nesting);
        if depth > self.nesting {
            return Err(too_deep);
        }
        let mut ty = self.base(depth)?;
        while depth <= self.nesting {
            depth += 1;
            let space = self.address_space()?;
            ty = Some(if self.eat("*")? {
                let erased = self.module.types.pointer(space.unwrap_or(Space::FUNCTION));
                Spelling { erased, shape: ty.map_or(Shape::Plain, |pointee| Shape::Pointer(Box::new(pointee))) }
            } else {
                let (None, Some(base)) = (space, ty) else { return Err(self.expected("`*`")) };
                if !self.eat("(")? {
                    return Ok(base);
                }
                let (mut parts, variadic) = self.list(")", depth)?;
                let params: Vec<Type> = parts.iter().map(|part| part.erased).collect();
                if !params
                    .iter()
                    .chain([&base.erased].into_iter().filter(|&&it| it != Type::VOID))
                    .all(|&it| self.has_size(it))
                {
                    return Err("a parameter and a result must have a size".into());
                }
                let erased = self.module.types.function(base.erased, &params, variadic);
                parts.insert(0, base);
                Spelling { erased, shape: Shape::Function(parts) }
            });
        }
        Err(too_deep)
    }

    /// A type without its stars and parameters. `None` is a library's struct that the module has lost.
    fn base(&mut self, depth: u32) -> Parsed<Option<Spelling>> {
        let is_packed = self.token == Token::Word("<") && self.lexer.remainder().trim_start().starts_with('{');
        if is_packed || self.token == Token::Word("{") {
            let (members, packed) = self.members(depth)?;
            let members: Vec<Type> = members.iter().map(|member| member.erased).collect();
            return Ok(Some(Spelling {
                erased: self.module.types.literal_struct(&members, packed),
                shape: Shape::Plain,
            }));
        }
        let no_type = self.expected("a type");
        let erased = match self.advance()? {
            Token::Local(name) => match self.structs.get(&Name(self.module.arena.alloc_str(name).as_bytes())) {
                Some(&ty) => ty,
                None if self.origin == Origin::Standard => return Ok(None),
                None => {
                    let name = Name(name.as_bytes());
                    return Err(format!("the module has no type `%{name}`; put `%{name} = type opaque` above"));
                }
            },
            Token::Word(open @ ("[" | "<")) => {
                let length = self.number()?;
                self.expect("x")?;
                let Spelling { erased: element, shape } = self.ty(depth + 1)?;
                self.expect(if open == "[" { "]" } else { ">" })?;
                let types = &mut self.module.types;
                let is_lane = length > 0 && matches!(types[element], TypeKind::Int(_) | TypeKind::Float(_));
                return match types[element] {
                    TypeKind::Void | TypeKind::Function { .. } => Err("an element must have a size".into()),
                    _ if open == "[" => Ok(Some(Spelling { erased: types.array(element, length.into()), shape })),
                    _ if is_lane => Ok(Some(Spelling { erased: types.vector(element, length), shape })),
                    _ => Err("a vector must have lanes of integers or floats".into()),
                };
            }
            Token::Word("void") => Type::VOID,
            Token::Word("half") => Type::F16,
            Token::Word("float") => Type::F32,
            Token::Word("double") => Type::F64,
            Token::Word("size_t") => self.module.types.index_type(Space::FUNCTION),
            Token::Word("ptr") => {
                let space = self.address_space()?;
                self.module.types.pointer(space.unwrap_or(Space::FUNCTION))
            }
            Token::Word(word) => match word.strip_prefix('i').and_then(|bits| bits.parse().ok()) {
                Some(bits @ 1..=0x7F_FFFF) => self.module.types.int(bits),
                _ => return Err(no_type),
            },
            Token::Global(_) | Token::End => return Err(no_type),
        };
        Ok(Some(Spelling { erased, shape: Shape::Plain }))
    }
}
