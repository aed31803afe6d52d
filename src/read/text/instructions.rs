//! Instructions other than calls, and the constant expressions that are spelled like them.

use smallvec::SmallVec;

use super::Parser;
use super::keywords::{self, Pure};
use super::lexer::Token;
use crate::diagnostic::{Fault, Result};
use crate::ir::{Access, Atomic, Block, CompareExchange, Flags, Name, Op, Ordering, Scope, Space, Switch, Type, Value};
use crate::read::builder::{Stage, alignment, scope_named, unknown};

impl<'a> Parser<'a> {
    /// Reads an instruction from its opcode to its metadata, and gives its result unless it is dropped.
    #[inline]
    pub(super) fn instruction(&mut self) -> Result<Option<Value>> {
        if self.input.token != Token::Word {
            return Err(self.input.expected("an instruction"));
        }
        let at = self.input.span();
        let opcode = self.input.take();
        let result = match opcode {
            b"load" => self.load(),
            b"store" => self.store(),
            b"call" => return self.call(""),
            b"tail" => return self.input.expect_word("call").and_then(|()| self.call("tail")),
            b"musttail" => return self.input.expect_word("call").and_then(|()| self.call("musttail")),
            b"notail" => return self.input.expect_word("call").and_then(|()| self.call("notail")),
            b"br" => self.branch(),
            b"phi" => self.phi(),
            b"alloca" => self.alloca(),
            b"switch" => self.switch(),
            b"ret" => {
                let ty = self.ty()?;
                let value = if ty == Type::VOID { None } else { Some(self.value(Stage::Instruction, ty)?) };
                Ok(self.builder.push(Type::VOID, Op::Return(value)))
            }
            b"unreachable" => Ok(self.builder.push(Type::VOID, Op::Unreachable)),
            b"freeze" => self.operand().map(|value| self.builder.push(self.builder.ty(value), Op::Freeze(value))),
            b"fence" => self.atomic().map(|atomic| self.builder.push(Type::VOID, Op::Fence(atomic))),
            b"atomicrmw" => self.atomic_rmw(),
            b"cmpxchg" => self.compare_exchange(),
            _ => match keywords::pure(opcode) {
                Some(operation) => self.pure(Stage::Instruction, operation),
                None => {
                    self.host(opcode)?.ok_or_else(|| unknown(format_args!("the instruction `{}`", Name(opcode))).at(at))
                }
            },
        };
        result.map(Some)
    }

    #[inline]
    pub(super) fn operand(&mut self) -> Result<Value> {
        self.typed(Stage::Instruction)
    }

    /// A comma and a typed value.
    #[inline]
    fn next(&mut self, stage: Stage) -> Result<Value> {
        self.input.comma()?;
        self.typed(stage)
    }

    #[inline]
    pub(super) fn flags(&mut self) -> Flags {
        let mut flags = Flags::empty();
        while let Some(flag) = keywords::flag(self.input.word()) {
            flags |= flag;
            self.input.advance();
        }
        flags
    }

    /// The flags of an operation on which an unknown one, too, can only be a promise.
    #[inline]
    fn promises(&mut self) -> Result<Flags> {
        let mut flags = self.flags();
        while self.input.token == Token::Word {
            match (self.input.word(), self.input.peek()) {
                (b"inrange", Token::OpenParen) => {
                    self.input.expect(Token::Word).and_then(|_| self.input.skip_group())?
                }
                (_, Token::IntType | Token::SimpleType | Token::Ptr | Token::Less | Token::Word) => {
                    self.input.advance()
                }
                _ => break,
            }
            flags |= self.flags();
        }
        Ok(flags)
    }

    /// An operation without effects. A constant has its operands in parentheses, each with its type.
    pub(super) fn pure(&mut self, stage: Stage, operation: Pure) -> Result<Value> {
        let (flags, predicate) = match operation {
            Pure::Compare(predicates) => (self.flags(), self.input.eat_one_of(predicates)),
            _ => (self.promises()?, None),
        };
        if matches!(operation, Pure::Compare(_)) && predicate.is_none() {
            return Err(self.input.expected("a predicate"));
        }
        if stage == Stage::Constant {
            self.input.expect(Token::OpenParen)?;
        }
        let result = match operation {
            Pure::Address => self.address(stage, flags),
            _ => self.typed(stage).and_then(|first| match (operation, predicate) {
                (Pure::Binary(op), _) => {
                    let right = self.right_side(stage, first)?;
                    self.builder.operation(stage, self.builder.ty(first), Op::Binary { op, left: first, right }, flags)
                }
                (Pure::Cast(op), _) => {
                    self.input.expect_word("to")?;
                    let ty = self.ty()?;
                    self.builder.cast(stage, op, first, ty, flags)
                }
                (_, Some(predicate)) => {
                    let right = self.right_side(stage, first)?;
                    self.builder.compare(stage, predicate, [first, right], flags)
                }
                _ => self.rarer_pure(stage, operation, first, flags),
            }),
        }?;
        if stage == Stage::Constant {
            self.input.expect(Token::CloseParen)?;
        }
        Ok(result)
    }

    fn rarer_pure(&mut self, stage: Stage, operation: Pure, first: Value, flags: Flags) -> Result<Value> {
        let ty = self.builder.ty(first);
        match operation {
            Pure::Select => {
                let then = self.next(stage)?;
                let otherwise = self.next(stage)?;
                self.builder.operation(
                    stage,
                    self.builder.ty(then),
                    Op::Select { condition: first, then, otherwise },
                    flags,
                )
            }
            Pure::Extract => self.path().and_then(|path| self.builder.extract(stage, first, &path)),
            Pure::Insert => {
                let value = self.next(stage)?;
                let path = self.path()?;
                self.builder.insert(stage, first, value, &path)
            }
            Pure::ExtractLane => self.next(stage).and_then(|lane| self.builder.extract_lane(stage, first, lane)),
            Pure::InsertLane => {
                let value = self.next(stage)?;
                let lane = self.next(stage)?;
                self.builder.operation(stage, ty, Op::InsertLane { vector: first, lane, value }, Flags::empty())
            }
            Pure::Shuffle => {
                let right = self.next(stage)?;
                let mask = self.next(Stage::Constant)?;
                self.builder.shuffle(stage, first, right, mask)
            }
            _ => self.builder.operation(stage, ty, Op::Negate(first), flags),
        }
    }

    #[inline]
    fn right_side(&mut self, stage: Stage, left: Value) -> Result<Value> {
        self.input.comma()?;
        if stage == Stage::Constant { self.typed(stage) } else { self.value(stage, self.builder.ty(left)) }
    }

    fn path(&mut self) -> Result<SmallVec<[u64; 4]>> {
        let mut path = SmallVec::new();
        while self.input.more_operands() {
            path.push(self.input.unsigned()?);
        }
        Ok(path)
    }

    fn address(&mut self, stage: Stage, flags: Flags) -> Result<Value> {
        let source = self.accessed_type()?;
        let base = self.typed(stage)?;
        let mut indices = SmallVec::<[Value; 4]>::new();
        while self.input.more_operands() {
            self.input.eat_word("inrange");
            indices.push(self.typed(stage)?);
        }
        self.builder.address(stage, source, base, &indices, flags)
    }

    /// The type and the comma that `load` and `getelementptr` start with.
    #[inline]
    fn accessed_type(&mut self) -> Result<Type> {
        let ty = self.ty()?;
        let older = |fault: Fault| {
            fault.help("text from before LLVM 3.7 needs that version's `llvm-as` and a newer `llvm-dis`")
        };
        self.input.comma().map_err(|fault| if self.input.token == Token::Local { older(fault) } else { fault })?;
        Ok(ty)
    }

    fn alloca(&mut self) -> Result<Value> {
        while self.input.eat_word("inalloca") || self.input.eat_word("swifterror") {}
        let ty = self.ty()?;
        let mut count = None;
        let mut align = None;
        let mut space = Space::FUNCTION;
        while self.input.more_operands() {
            if self.input.eat_word("align") {
                align = Some(alignment(self.input.unsigned()?)?);
            } else if let Some(stated) = self.address_space()? {
                space = stated;
            } else {
                count = Some(self.operand()?);
            }
        }
        Ok(self.builder.alloca(ty, count, align, space))
    }

    fn load(&mut self) -> Result<Value> {
        let is_atomic = self.input.eat_word("atomic");
        let volatile = self.input.eat_word("volatile");
        let ty = self.accessed_type()?;
        let pointer = self.operand()?;
        let atomic = if is_atomic { Some(self.atomic()?) } else { None };
        let access = self.access(self.builder.types.align(ty), volatile, atomic)?;
        Ok(self.builder.push(ty, Op::Load { pointer, access }))
    }

    fn store(&mut self) -> Result<Value> {
        let is_atomic = self.input.eat_word("atomic");
        let volatile = self.input.eat_word("volatile");
        let value = self.operand()?;
        let pointer = self.next(Stage::Instruction)?;
        let atomic = if is_atomic { Some(self.atomic()?) } else { None };
        let access = self.access(self.builder.types.align(self.builder.ty(value)), volatile, atomic)?;
        Ok(self.builder.push(Type::VOID, Op::Store { pointer, value, access }))
    }

    fn atomic_rmw(&mut self) -> Result<Value> {
        let volatile = self.input.eat_word("volatile");
        let Some(op) = self.input.eat_one_of(keywords::RMW_OPERATIONS) else {
            let at = self.input.span();
            return Err(
                unknown(format_args!("the atomic operation `{}`", Name(self.input.expect(Token::Word)?))).at(at)
            );
        };
        let pointer = self.operand()?;
        let value = self.next(Stage::Instruction)?;
        let atomic = self.atomic()?;
        let access = self.access(self.builder.atomic_alignment(value), volatile, Some(atomic))?;
        Ok(self.builder.push(self.builder.ty(value), Op::AtomicRmw { op, pointer, value, access }))
    }

    fn compare_exchange(&mut self) -> Result<Value> {
        let weak = self.input.eat_word("weak");
        let volatile = self.input.eat_word("volatile");
        let pointer = self.operand()?;
        let expected = self.next(Stage::Instruction)?;
        let desired = self.next(Stage::Instruction)?;
        let atomic = self.atomic()?;
        let failure = self.ordering()?;
        let access = self.access(self.builder.atomic_alignment(expected), volatile, Some(atomic))?;
        self.builder.compare_exchange(CompareExchange { pointer, expected, desired, access, failure, weak })
    }

    /// Reads the alignment, if there is one.
    #[inline]
    fn access(&mut self, mut align: u32, volatile: bool, atomic: Option<Atomic>) -> Result<Access> {
        if self.input.more_operands() {
            self.input.expect_word("align")?;
            align = alignment(self.input.unsigned()?)?;
        }
        Ok(Access { align, volatile, nontemporal: false, atomic })
    }

    fn atomic(&mut self) -> Result<Atomic> {
        let scope = if self.input.eat_word("syncscope") {
            scope_named(self.in_parentheses(|parser| parser.input.string(parser.arena))?)
        } else if self.input.eat_word("singlethread") {
            Scope::Thread
        } else {
            Scope::System
        };
        Ok(Atomic { ordering: self.ordering()?, scope })
    }

    fn ordering(&mut self) -> Result<Ordering> {
        self.input.eat_one_of(keywords::ORDERINGS).ok_or_else(|| self.input.expected("a memory ordering"))
    }

    fn phi(&mut self) -> Result<Value> {
        let flags = self.promises()?;
        let ty = self.ty()?;
        let mut arms = SmallVec::<[(Block, Value); 8]>::new();
        let mut has_more = self.input.token == Token::OpenBracket;
        while has_more {
            self.input.expect(Token::OpenBracket)?;
            let value = self.value(Stage::Instruction, ty)?;
            self.input.comma()?;
            arms.push((self.label()?, value));
            self.input.expect(Token::CloseBracket)?;
            has_more = self.input.more_operands();
        }
        Ok(self.builder.push_flagged(ty, Op::Phi(self.arena.alloc_slice_copy(&arms)), flags))
    }

    fn branch(&mut self) -> Result<Value> {
        let op = match self.input.token {
            Token::SimpleType => Op::Jump(self.target()?),
            _ => Op::Branch { condition: self.operand()?, then: self.next_target()?, otherwise: self.next_target()? },
        };
        Ok(self.builder.push(Type::VOID, op))
    }

    fn next_target(&mut self) -> Result<Block> {
        self.input.comma()?;
        self.target()
    }

    fn switch(&mut self) -> Result<Value> {
        let value = self.operand()?;
        let default = self.next_target()?;
        self.input.expect(Token::OpenBracket)?;
        let mut cases = Vec::new();
        while !self.input.eat(Token::CloseBracket) {
            cases.push((self.typed(Stage::Constant)?, self.next_target()?));
        }
        let switch = Switch { value, default, cases: self.arena.alloc_slice_copy(&cases) };
        Ok(self.builder.push(Type::VOID, Op::Switch(self.arena.alloc(switch))))
    }
}
