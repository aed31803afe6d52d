//! A function's block: the numbering of its values, and the records that are no instructions.

use cranelift_entity::packed_option::PackedOption;

use super::codes::{block, function};
use super::metadata::{node, optional_node};
use super::stream::{Entry, Span};
use super::{Decoder, malformed, missing};
use crate::diagnostic::Result;
use crate::ir::{Block, Function, Line, Map, Type, Value};
use crate::read::builder::{Node, NodeId, VariableNote, empty};

#[derive(Default)]
pub struct Body {
    pub function: Option<Function>,
    block_count: u64,
    /// What each instruction of the input has become, if anything.
    pub insts: Vec<PackedOption<Value>>,
    /// The stand-ins of the values that have been used ahead of their definitions.
    awaited: Map<u32, Value>,
    /// The numbers of the casts that are no operation, in rising order.
    erased: Vec<u64>,
    line: Line,
    /// The tags of the operand bundles that the next call has.
    pub bundles: Vec<u64>,
    /// The source variable that the value with some number holds.
    variables: Vec<(u32, VariableNote)>,
}

impl Body {
    /// Whether a name for this number is the value's own. An erased cast does not rename its operand.
    pub fn names_own_value(&self, number: u64) -> bool {
        self.erased.binary_search(&number).is_err()
    }
}

impl<'a> Decoder<'a> {
    pub(super) fn function_body(&mut self, function: Function, span: Span) -> Result<()> {
        let value_count = self.values.len();
        let node_count = self.builder.nodes.count();
        self.values.extend(self.builder[function].params);
        self.body.function = Some(function);
        self.body.block_count = 0;
        self.body.line = Line::default();
        self.body.insts.clear();
        self.body.insts.reserve(128);
        self.body.erased.clear();
        self.builder.begin_body();
        let mut block = self.stream.open(span);
        // Where the last entry ends that bears on the function's meaning.
        let mut end = span.start;
        loop {
            match block.next(&mut self.record)? {
                Entry::Record => self.function_record()?,
                Entry::Block(span) => match span.id {
                    block::CONSTANTS => self.constants(span)?,
                    block::METADATA => self.function_metadata(span)?,
                    block::NAMES => self.local_names(span)?,
                    block::ATTACHMENTS => self.attachments(function, span)?,
                    block::USE_LISTS => continue,
                    _ => {}
                },
                Entry::End => break,
            }
            end = block.position();
        }
        if let Some(&number) = self.body.awaited.keys().min() {
            return Err(missing("value", number.into()));
        }
        if self.body.block_count != self.builder.finished_blocks() as u64 {
            return Err(malformed("a body has another number of blocks than it states"));
        }
        for (number, variable) in self.body.variables.drain(..) {
            self.values.get(number as usize).into_iter().for_each(|&value| self.builder.note_variable(value, variable));
        }
        self.builder.finish_body(function)?;
        self.note_original(function, Span { end, ..span });
        empty(&mut self.body.awaited);
        self.body.function = None;
        self.values.truncate(value_count);
        self.builder.nodes.truncate(node_count);
        Ok(())
    }

    #[inline]
    fn function_record(&mut self) -> Result<()> {
        match self.record.code {
            function::BLOCK_COUNT if self.body.insts.is_empty() => self.body.block_count = self.record.next()?,
            function::LOCATION => {
                let [line, column, scope] = self.record.take()?;
                self.body.line = self.builder.line(line as u32, column as u32, optional_node(scope));
                self.locate_last();
            }
            function::SAME_LOCATION => self.locate_last(),
            function::DEBUG_VALUE
            | function::DEBUG_DECLARE
            | function::DEBUG_ASSIGN
            | function::DEBUG_DECLARE_VALUE => {
                let [_, variable, expression, value] = self.record.take()?.map(node);
                let is_address = self.record.code == function::DEBUG_DECLARE;
                self.note_variable(value, VariableNote { variable, expression, is_address });
            }
            function::DEBUG_SIMPLE_VALUE => {
                let [_, variable, expression, value] = self.record.take()?;
                let note = VariableNote { variable: node(variable), expression: node(expression), is_address: false };
                self.body.variables.push((self.absolute(value), note));
            }
            function::DEBUG_LABEL | function::BLOCK_ADDRESS_USERS => {}
            function::BUNDLE => self.bundle()?,
            _ => {
                let mark = self.builder.mark();
                match self.instruction()? {
                    Some(result) => self.define(mark, result)?,
                    None => self.body.insts.push(None.into()),
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn define(&mut self, mark: Value, result: Value) -> Result<()> {
        let inst = self.builder.own_instruction(mark, result);
        let number = self.values.len();
        self.body.insts.push(inst.into());
        if self.body.insts.len().is_multiple_of(4096) {
            self.builder.check_growth()?;
        }
        if self.builder.ty(result) == Type::VOID {
            return Ok(());
        }
        if inst.is_none() {
            self.body.erased.push(number as u64);
        }
        self.values.push(result);
        if !self.body.awaited.is_empty()
            && let Some(stand_in) = self.body.awaited.remove(&(number as u32))
        {
            self.builder.resolve_stand_in(stand_in, result)?;
        }
        Ok(())
    }

    fn locate_last(&mut self) {
        if let Some(inst) = self.body.insts.last().and_then(|inst| inst.expand()) {
            self.builder.source.lines[inst] = self.body.line;
        }
    }

    pub(super) fn note_variable(&mut self, value: NodeId, note: VariableNote) {
        if let Node::Local(number) = self.builder.nodes.get(value) {
            self.body.variables.push((number, note));
        }
    }

    /// Instructions count operands back from their own number.
    #[inline]
    pub(super) fn absolute(&self, relative: u64) -> u32 {
        (self.values.len() as u32).wrapping_sub(relative as u32)
    }

    /// An operand that is followed by its type if it has not been defined yet.
    #[inline(always)]
    pub(super) fn operand(&mut self) -> Result<Value> {
        let number = self.record.next().map(|relative| self.absolute(relative))?;
        match self.values.get(number as usize) {
            Some(&value) => Ok(value),
            None => self.next_type().and_then(|ty| self.awaited(number, ty)),
        }
    }

    /// An operand whose type the instruction implies.
    #[inline(always)]
    pub(super) fn operand_of(&mut self, ty: Type) -> Result<Value> {
        let relative = self.record.next()?;
        self.value_of(self.absolute(relative), ty)
    }

    #[inline(always)]
    pub(super) fn value_of(&mut self, number: u32, ty: Type) -> Result<Value> {
        self.values.get(number as usize).copied().map_or_else(|| self.awaited(number, ty), Ok)
    }

    #[inline(never)]
    fn awaited(&mut self, number: u32, ty: Type) -> Result<Value> {
        if !self.builder.has_values(ty) {
            return Err(missing("value", number.into()));
        }
        Ok(*self.body.awaited.entry(number).or_insert_with(|| self.builder.stand_in(ty)))
    }

    /// The block that the record's next operand names.
    #[inline]
    pub(super) fn target(&mut self) -> Result<Block> {
        let position = self.record.next()?;
        if position >= self.body.block_count.min(1 << 31) {
            return Err(missing("block", position));
        }
        Ok(self.builder.block_at(position as usize))
    }
}
