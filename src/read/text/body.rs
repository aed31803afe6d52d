//! A function's body: its blocks, and the names and numbers of its values.

use cranelift_entity::EntityRef;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::cursor::Id;
use super::lexer::Token;
use super::symbols::FunctionHead;
use super::{Parser, defined_twice, undefined};
use crate::diagnostic::{At, Result};
use crate::ir::{Block, Op, Type, Value};
use crate::read::builder::{VariableNote, invalid};

/// What each `%name` and `%7` of one function stands for.
struct Scope<'a, T> {
    numbered: Vec<Option<T>>,
    /// Names, and numbers too large for the length of the body to vouch for. Most uses are near their
    /// definition, so entries in order of first mention stay in the cache.
    others: IndexMap<Id<'a>, Option<T>, FxBuildHasher>,
    dense_below: usize,
}

impl<T> Default for Scope<'_, T> {
    fn default() -> Self {
        Self { numbered: Vec::new(), others: IndexMap::default(), dense_below: 0 }
    }
}

impl<'a, T: Copy> Scope<'a, T> {
    fn reset(&mut self, dense_below: usize) {
        self.numbered.clear();
        // Clearing takes time by the capacity, which one huge body must not leave to all that follow.
        self.others.shrink_to(self.others.len().max(512));
        self.others.clear();
        self.dense_below = dense_below;
    }

    #[inline]
    fn slot(&mut self, id: Id<'a>) -> &mut Option<T> {
        match id {
            Id::Number(number) if (number as usize) < self.dense_below => {
                if self.numbered.len() <= number as usize {
                    self.numbered.resize(number as usize + 64, None);
                }
                &mut self.numbered[number as usize]
            }
            _ => self.others.entry(id).or_default(),
        }
    }
}

#[derive(Clone, Copy)]
enum Local {
    Defined(Value),
    /// Used ahead of its definition, through this stand-in.
    Awaited(Value),
    /// A position among the labels.
    Label(u32),
}

#[derive(Default)]
pub struct Locals<'a> {
    scope: Scope<'a, Local>,
    /// What the next value or block without a name is called.
    next_number: u32,
    /// Each name that has been used ahead of its definition, and where first.
    awaited: Vec<(Id<'a>, At)>,
    /// Labels in the order of first mention. Instructions name blocks by this order until the body ends.
    labels: Vec<(Id<'a>, At, Option<Block>)>,
    /// The source variable that a value holds.
    pub variables: Vec<(Id<'a>, VariableNote)>,
}

impl<'a> Parser<'a> {
    pub(super) fn body(&mut self, head: &FunctionHead<'a>) -> Result<()> {
        self.input.seek(head.rest);
        self.statement = head.item.start;
        self.locals.scope.reset((head.item.end - head.item.start) / 4);
        self.locals.next_number = 0;
        self.builder.begin_body();
        for (&param, &id) in self.builder[head.function].params.iter().zip(&head.params) {
            self.define(id, param, true)?;
        }
        self.input.advance();
        loop {
            self.block()?;
            while self.input.eat_word("uselistorder") {
                self.typed(crate::read::builder::Stage::Instruction)?;
                self.input.comma()?;
                self.input.skip_group()?;
            }
            if self.input.eat(Token::CloseBrace) {
                break;
            }
        }
        self.end(head.item)?;
        self.resolve_block_addresses(self.builder[head.function].address, true)?;
        self.resolve_locals()?;
        let header = At::Text(head.item.start, head.rest);
        self.builder.finish_body(head.function).map_err(|fault| fault.at(header))
    }

    fn block(&mut self) -> Result<()> {
        self.statement = self.input.start();
        let at = self.input.span();
        let stated = (self.input.token == Token::Label).then(|| self.input.take());
        let id = self.name_or_number(stated.map(|label| Id::new(&label[..label.len() - 1], self.arena)))?;
        let finished = self.builder.finished_blocks();
        let label = self.label_named(id, at)?;
        let block = self.builder.block_at(finished);
        if self.locals.labels[label.index()].2.replace(block).is_some() {
            return Err(defined_twice('%', id, at));
        }
        if let Id::Name(name) = id {
            self.builder.block_names.insert(block, name);
        }
        while self.builder.finished_blocks() == finished {
            self.statement()?;
        }
        Ok(())
    }

    fn statement(&mut self) -> Result<()> {
        self.statement = self.input.start();
        let id = match self.input.token {
            Token::Word => None,
            Token::Local => {
                let id = self.input.id(Token::Local, self.arena)?;
                self.input.expect(Token::Equals)?;
                Some(id)
            }
            Token::DebugRecord => {
                let is_address = self.input.take() == b"#dbg_declare";
                return self.debug_operands(is_address);
            }
            Token::Label | Token::CloseBrace => {
                return Err(invalid("the block before this does not end in a terminator").at(self.input.span()));
            }
            _ => return Err(self.input.expected("an instruction")),
        };
        let mark = self.builder.mark();
        let Some(result) = self.instruction()? else { return self.attachments(None) };
        let inst = self.builder.own_instruction(mark, result);
        if let Some(inst) = inst {
            self.builder.source.text_offsets[inst] = self.statement as u32;
        }
        match (self.builder.ty(result), id) {
            (Type::VOID, None) => {}
            (Type::VOID, Some(id)) => return Err(invalid(format!("`%{id}` names an instruction that has no result"))),
            _ => self.define(id, result, inst.is_some())?,
        }
        self.attachments(inst)
    }

    #[inline]
    fn name_or_number(&mut self, stated: Option<Id<'a>>) -> Result<Id<'a>> {
        let id = stated.unwrap_or(Id::Number(self.locals.next_number));
        let next = self.locals.next_number;
        match id {
            Id::Number(number) if number < next => {
                return Err(invalid(format!("`%{number}` is out of order: the next number is at least {next}")));
            }
            Id::Number(number) => self.locals.next_number = number.saturating_add(1),
            Id::Name(_) => {}
        }
        Ok(id)
    }

    /// Gives `value` a name or the next number. A cast that is no operation does not rename its operand.
    #[inline]
    fn define(&mut self, stated: Option<Id<'a>>, value: Value, is_new: bool) -> Result<()> {
        let id = self.name_or_number(stated)?;
        if is_new && let Id::Name(name) = id {
            self.builder.names.insert(value, name);
        }
        match self.locals.scope.slot(id).replace(Local::Defined(value)) {
            None => Ok(()),
            Some(Local::Awaited(stand_in)) => self.builder.resolve_stand_in(stand_in, value),
            Some(Local::Label(_)) => Err(invalid(format!("`%{id}` is both a value and a label"))),
            Some(Local::Defined(_)) => Err(defined_twice('%', id, self.input.since(self.statement))),
        }
    }

    /// The value that the `%name` here stands for, which has type `ty` if it is yet to be defined.
    #[inline]
    pub(super) fn local(&mut self, ty: Type) -> Result<Value> {
        let at = self.input.span();
        let id = Id::new(&self.input.take()[1..], self.arena);
        let slot = self.locals.scope.slot(id);
        match *slot {
            Some(Local::Defined(value) | Local::Awaited(value)) => Ok(value),
            Some(Local::Label(_)) => Err(invalid(format!("`%{id}` is both a value and a label")).at(at)),
            None => {
                let stand_in = self.builder.stand_in(ty);
                *slot = Some(Local::Awaited(stand_in));
                self.locals.awaited.push((id, at));
                Ok(stand_in)
            }
        }
    }

    /// `label %name`.
    pub(super) fn target(&mut self) -> Result<Block> {
        self.input.expect_word("label")?;
        self.label()
    }

    pub(super) fn label(&mut self) -> Result<Block> {
        let at = self.input.span();
        let id = self.input.id(Token::Local, self.arena)?;
        self.label_named(id, at)
    }

    fn label_named(&mut self, id: Id<'a>, at: At) -> Result<Block> {
        let labels = &mut self.locals.labels;
        let local = self.locals.scope.slot(id).get_or_insert_with(|| {
            labels.push((id, at, None));
            Local::Label(labels.len() as u32 - 1)
        });
        match *local {
            Local::Label(position) => Ok(Block::from_u32(position)),
            _ => Err(invalid(format!("`%{id}` is both a value and a label")).at(at)),
        }
    }

    /// Gives their blocks to the `blockaddress` constants of `function`, whose body is the one just read.
    pub(super) fn resolve_block_addresses(&mut self, function: Value, has_body: bool) -> Result<()> {
        for (address, id, at) in self.block_addresses.waiting.remove(&function).unwrap_or_default() {
            let block = match *self.locals.scope.slot(id) {
                Some(Local::Label(position)) if has_body => self.locals.labels[position as usize].2,
                _ => None,
            };
            self.builder.point_at_block(address, block.ok_or_else(|| undefined('%', id, at))?);
        }
        Ok(())
    }

    fn resolve_locals(&mut self) -> Result<()> {
        let Locals { scope, awaited, labels, variables, .. } = &mut self.locals;
        if let Some((id, at)) = awaited.drain(..).find(|&(id, _)| matches!(scope.slot(id), Some(Local::Awaited(_)))) {
            return Err(undefined('%', id, at));
        }
        for (id, variable) in variables.drain(..) {
            if let Some(Local::Defined(value)) = *scope.slot(id) {
                self.builder.note_variable(value, variable);
            }
        }
        let defined = labels.drain(..).map(|(id, at, block)| block.ok_or_else(|| undefined('%', id, at)));
        let blocks: Vec<Block> = defined.collect::<Result<_>>()?;
        let blocks_read = self.builder.body_blocks();
        let module = &mut self.builder.module;
        for &inst in blocks_read.flat_map(|block| &module.blocks[block].insts) {
            let op = &mut module.values[inst].op;
            if op.is_terminator() || matches!(op, Op::Phi(_)) {
                *op = op.map_blocks(self.arena, |label| blocks[label.index()]);
            }
        }
        Ok(())
    }
}
