//! Calls, and the instructions that only a CPU has.

use smallvec::SmallVec;

use super::Parser;
use super::attributes::Site;
use super::cursor::Id;
use super::lexer::Token;
use crate::diagnostic::Result;
use crate::ir::{Attributes, Block, Call, Name, Symbol, Type, TypeKind, Value};
use crate::read::builder::{CONVERGENCE, Stage};

#[derive(Clone, Copy)]
enum Callee<'a> {
    Known(Value),
    /// An intrinsic that the module leaves to be declared by its call.
    Implied(Name<'a>),
}

impl<'a> Parser<'a> {
    /// `None` for a call that only tells a debugger something.
    pub(super) fn call(&mut self, tail: &'static str) -> Result<Option<Value>> {
        let flags = self.flags();
        let Some(call) = self.call_parts()? else { return Ok(None) };
        Ok(Some(self.builder.call(Call { tail, ..call }, flags)))
    }

    fn call_parts(&mut self) -> Result<Option<Call<'a>>> {
        let convention = self.convention()?;
        let result_attributes = self.attributes(Site::Value)?;
        let space = self.address_space()?.unwrap_or(self.builder.types.layout.program_space);
        let stated = self.ty()?;
        let pointer = self.builder.pointer_type(space);
        let callee = self.callee(pointer)?;
        let name = match callee {
            Callee::Known(callee) => self.builder.function_name(callee),
            Callee::Implied(name) => name,
        };
        if name.0.starts_with(b"llvm.dbg.") {
            self.debug_operands(name == "llvm.dbg.declare")?;
            return self.attributes(Site::Call).map(|_| None);
        }

        let mut args = SmallVec::<[Value; 8]>::new();
        let mut arg_attributes = SmallVec::<[Attributes<'a>; 8]>::new();
        self.input.expect(Token::OpenParen)?;
        while self.input.next_item(args.is_empty(), Token::CloseParen)? {
            // A `musttail` call hands its caller's further arguments on.
            if self.input.eat(Token::Ellipsis) {
                self.input.expect(Token::CloseParen)?;
                break;
            }
            let (arg, attributes) = self.argument()?;
            args.push(arg);
            arg_attributes.push(attributes);
        }
        let function_attributes = self.attributes(Site::Call)?;

        let signature = self.call_signature(stated, callee, &args)?;
        let callee = match callee {
            Callee::Known(callee) => callee,
            Callee::Implied(name) => self.implied_intrinsic(name, signature)?,
        };
        if self.input.eat(Token::OpenBracket) {
            self.list::<[(); 1]>(Token::CloseBracket, |parser| {
                let tag = parser.input.string(parser.arena)?;
                if tag == CONVERGENCE {
                    parser.input.expect(Token::OpenParen)?;
                    let (token, _) = parser.argument()?;
                    parser.builder.expect_token(token);
                    parser.input.expect(Token::CloseParen)?;
                } else {
                    parser.input.skip_group()?;
                }
                parser.builder.pass_over_bundle(tag, callee)
            })?;
        }
        let attributes = self.attribute_list(function_attributes, result_attributes, &arg_attributes);
        Ok(Some(Call { callee, args: self.arena.alloc_slice_copy(&args), signature, attributes, convention, tail: "" }))
    }

    fn callee(&mut self, pointer: Type) -> Result<Callee<'a>> {
        if self.input.token == Token::Global {
            let id = Id::new(&self.input.spelling()[1..], self.arena);
            let implied = || id.name().0.starts_with(b"llvm.").then_some(Callee::Implied(id.name()));
            if let Some(callee) = self.symbols.get(&id).copied().map(Callee::Known).or_else(implied) {
                self.input.advance();
                return Ok(callee);
            }
        }
        self.unchecked_value(Stage::Instruction, pointer).map(Callee::Known)
    }

    fn argument(&mut self) -> Result<(Value, Attributes<'a>)> {
        if self.input.eat_word("metadata") {
            return Ok((self.metadata_argument()?, Attributes::default()));
        }
        let spelled = self.spelled_type()?;
        let attributes = self.attributes(Site::Value)?;
        Ok((self.value(Stage::Instruction, spelled.ty)?, self.builder.with_pointee(attributes, spelled.pointee)))
    }

    /// A call states its whole function type, or only the result.
    fn call_signature(&mut self, stated: Type, callee: Callee<'a>, args: &[Value]) -> Result<Type> {
        if let TypeKind::Function { .. } = self.builder.types[stated] {
            return Ok(stated);
        }
        let params: SmallVec<[Type; 8]> = args.iter().map(|&arg| self.builder.ty(arg)).collect();
        if let Callee::Known(callee) = callee
            && let Some(own) = self.builder.as_function(callee).map(|function| self.builder[function].signature)
            && self.builder.types[own] == (TypeKind::Function { result: stated, params: &params, variadic: false })
        {
            return Ok(own);
        }
        self.builder.function_type(stated, &params, false)
    }

    fn implied_intrinsic(&mut self, name: Name<'a>, signature: Type) -> Result<Value> {
        if let Some(&address) = self.implied_intrinsics.get(&(name, signature)) {
            return Ok(address);
        }
        let space = self.builder.types.layout.program_space;
        let function = self.builder.declare_function(Symbol { name, ..Symbol::default() }, signature, &[], space)?;
        let address = self.builder[function].address;
        self.builder.source.text_offsets[address] = self.statement as u32;
        self.implied_intrinsics.insert((name, signature), address);
        Ok(address)
    }

    /// `None` if there is no such instruction.
    pub(super) fn host(&mut self, opcode: &[u8]) -> Result<Option<Value>> {
        let token = self.builder.types.intern(TypeKind::Keyword("token"));
        let (keyword, ty, operands, targets) = match opcode {
            b"invoke" => return self.branching_call("invoke").map(Some),
            b"callbr" => return self.branching_call("callbr").map(Some),
            b"landingpad" => return self.landing_pad().map(Some),
            b"resume" => ("resume", Type::VOID, vec![self.operand()?], Vec::new()),
            b"va_arg" => {
                let list = self.operand()?;
                self.input.comma()?;
                ("va_arg", self.ty()?, vec![list], Vec::new())
            }
            b"indirectbr" => {
                let address = self.operand()?;
                self.input.comma()?;
                ("indirectbr", Type::VOID, vec![address], self.targets()?)
            }
            b"catchswitch" => {
                let parent = self.pad("within", token)?;
                let mut targets = self.targets()?;
                targets.extend(self.unwind_target()?);
                ("catchswitch", token, vec![parent], targets)
            }
            b"catchpad" | b"cleanuppad" => {
                let mut operands = vec![self.pad("within", token)?];
                self.input.expect(Token::OpenBracket)?;
                operands.extend(self.list::<[Value; 4]>(Token::CloseBracket, |parser| Ok(parser.argument()?.0))?);
                (if opcode == b"catchpad" { "catchpad" } else { "cleanuppad" }, token, operands, Vec::new())
            }
            b"catchret" => {
                let pad = self.pad("from", token)?;
                self.input.expect_word("to")?;
                ("catchret", Type::VOID, vec![pad], vec![self.target()?])
            }
            b"cleanupret" => {
                ("cleanupret", Type::VOID, vec![self.pad("from", token)?], Vec::from_iter(self.unwind_target()?))
            }
            _ => return Ok(None),
        };
        Ok(Some(self.builder.host(keyword, ty, &operands, &targets)))
    }

    fn branching_call(&mut self, keyword: &'static str) -> Result<Value> {
        let call =
            self.call_parts()?.ok_or_else(|| crate::read::builder::invalid("a debug intrinsic cannot branch"))?;
        self.input.expect_word("to")?;
        let mut targets = vec![self.target()?];
        if keyword == "invoke" {
            self.input.expect_word("unwind")?;
            targets.push(self.target()?);
        } else {
            targets.extend(self.targets()?);
        }
        Ok(self.builder.branching_call(keyword, call, &targets))
    }

    fn landing_pad(&mut self) -> Result<Value> {
        let ty = self.ty()?;
        let cleanup = self.input.eat_word("cleanup");
        let mut clauses = Vec::new();
        while self.input.eat_word("catch") || self.input.eat_word("filter") {
            clauses.push(self.typed(Stage::Constant)?);
        }
        Ok(self.builder.landing_pad(ty, cleanup, &clauses))
    }

    fn pad(&mut self, preposition: &str, token: Type) -> Result<Value> {
        self.input.expect_word(preposition)?;
        self.value(Stage::Instruction, token)
    }

    fn targets(&mut self) -> Result<Vec<Block>> {
        self.input.expect(Token::OpenBracket)?;
        Ok(self.list::<[Block; 4]>(Token::CloseBracket, Self::target)?.into_vec())
    }

    fn unwind_target(&mut self) -> Result<Option<Block>> {
        self.input.expect_word("unwind")?;
        if self.input.eat_word("to") {
            self.input.expect_word("caller").map(|()| None)
        } else {
            self.target().map(Some)
        }
    }
}
