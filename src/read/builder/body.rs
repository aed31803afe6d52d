//! A function's body while it is being read.
//!
//! Blocks and instructions get their ids in the order of the input. A value that is used ahead of its
//! definition has a stand-in until the end of the body, when one pass replaces the stand-ins, turns
//! constant expressions into instructions in the entry block, and notes which symbols are reached.

use cranelift_entity::EntityRef;

use super::{ModuleBuilder, empty, invalid};
use crate::diagnostic::Result;
use crate::ir::{Block, BlockData, Flags, Function, Map, Name, Offset, Op, Place, Type, Value, ValueData};

/// A base, an offset in bytes, the types that it leads from and to, and its flags.
type AddressKey = (Value, i64, Type, Type, Flags);

#[derive(Default)]
pub(super) struct Body<'a> {
    first_block: usize,
    /// The instructions of the block that is being read.
    open: Vec<Value>,
    /// The instructions that may have a stand-in, a symbol or a constant expression among their operands.
    unsettled: Vec<Value>,
    /// The stand-ins whose definitions have come, in that order.
    resolved: Vec<Value>,
    /// The instruction for each constant expression, and the same in order.
    expanded: Map<Value, Value>,
    prelude: Vec<Value>,
    /// How often each constant offset from a parameter has come, and the instruction that its repeats share.
    addresses: Map<AddressKey, (u8, Option<Value>)>,
    debug_names: Vec<(Value, Name<'a>)>,
    /// For each block, the last phi that had an entry for it, and that entry.
    last_arms: Vec<Option<(Value, Value)>>,
}

impl<'a> ModuleBuilder<'a> {
    pub fn begin_body(&mut self) {
        self.body.first_block = self.blocks.len();
        self.body.open.reserve(64);
        self.body.unsettled.reserve(64);
    }

    /// The block at `position` in this body, which need not have been read yet.
    pub fn block_at(&self, position: usize) -> Block {
        Block::new(self.body.first_block + position)
    }

    pub fn finished_blocks(&self) -> usize {
        self.blocks.len() - self.body.first_block
    }

    pub fn is_inside_block(&self) -> bool {
        !self.body.open.is_empty()
    }

    #[inline(always)]
    pub fn push(&mut self, ty: Type, op: Op<'a>) -> Value {
        self.push_flagged(ty, op, Flags::empty())
    }

    /// Appends an instruction. A terminator finishes its block.
    #[inline(always)]
    pub fn push_flagged(&mut self, ty: Type, op: Op<'a>, flags: Flags) -> Value {
        let place = Place(self.module.values.next_key());
        let inst = self.module.values.push(ValueData { op, ty, place, flags, is_constant: false });
        self.body.open.push(inst);
        if !self.is_settled(&op) {
            self.body.unsettled.push(inst);
        }
        if op.is_terminator() {
            self.finish_block();
        }
        inst
    }

    /// Unrolled code computes the same few addresses over and over, in a quarter of its instructions. Once a
    /// constant offset from a parameter has come often, its repeats share one instruction in the entry block.
    pub(super) fn shared_address(&mut self, base: Value, offset: Offset<'a>, flags: Flags) -> Option<Value> {
        const OFTEN: u8 = 4;
        if self.is_whole || !matches!(self[base].op, Op::Param(_)) {
            return None;
        }
        let key = (base, offset.bytes, offset.source, offset.target, flags);
        let (count, shared) = self.body.addresses.entry(key).or_default();
        if *count < OFTEN {
            *count += 1;
            return None;
        }
        Some(*shared.get_or_insert_with(|| {
            let op = Op::Address { base, offset: self.module.arena.alloc(offset) };
            let ty = self.module.ty(base);
            let place = Place(self.module.values.next_key());
            *self.body.prelude.push_mut(self.module.values.push(ValueData { op, ty, place, flags, is_constant: false }))
        }))
    }

    /// A quick test for the commonest instructions, made while their operands are in the cache.
    #[inline(always)]
    fn is_settled(&self, op: &Op<'a>) -> bool {
        let is_plain = |operand: Value| match &self[operand] {
            ValueData { is_constant: true, op, .. } => matches!(op, Op::Bits(_)),
            data => data.place != Place::NOWHERE,
        };
        match *op {
            Op::Cast { value, .. } | Op::Load { pointer: value, .. } | Op::Branch { condition: value, .. } => {
                is_plain(value)
            }
            Op::Binary { left, right, .. }
            | Op::Compare { left, right, .. }
            | Op::Store { pointer: left, value: right, .. } => is_plain(left) && is_plain(right),
            Op::Address { base, offset } => is_plain(base) && offset.terms.iter().all(|term| is_plain(term.index)),
            Op::Call(call) => {
                let is_noted = self.as_function(call.callee).is_some() && self.is_reached(call.callee);
                is_noted && call.args.iter().all(|&arg| is_plain(arg))
            }
            Op::Jump(_) | Op::Alloca { count: None, .. } => true,
            _ => false,
        }
    }

    fn finish_block(&mut self) {
        self.module.blocks.push(BlockData { insts: self.body.open.clone(), ..BlockData::default() });
        self.body.open.clear();
    }

    /// The first id that the next instruction can get.
    pub fn mark(&self) -> Value {
        self.values.next_key()
    }

    /// The instruction that `result` is, if it was made after `mark`; a cast that is no operation is none.
    /// Where one instruction of the input has become several, they all get its place.
    #[inline]
    pub fn own_instruction(&mut self, mark: Value, result: Value) -> Option<Value> {
        if result < mark || self[result].place != Place(result) {
            return None;
        }
        for &step in self.body.open.iter().rev().skip(1).take_while(|&&step| step >= mark) {
            self.module[step].place = Place(result);
        }
        Some(result)
    }

    /// Stands for a value that is defined further on. Only stand-ins and constants have no place.
    pub fn stand_in(&mut self, ty: Type) -> Value {
        self.add_value(ty, Op::Undef, Place::NOWHERE)
    }

    /// Gives a stand-in its definition.
    pub fn resolve_stand_in(&mut self, stand_in: Value, value: Value) -> Result<()> {
        if self.ty(stand_in) != self.ty(value) {
            return Err(invalid("a value is defined with another type than an earlier use gives it"));
        }
        self.replace(stand_in, value);
        self.body.resolved.push(stand_in);
        Ok(())
    }

    /// Takes from the source variable that a value holds a name for SPIR-V, or else a type.
    /// Typed output keeps the input's own names and numbers.
    pub fn note_variable(&mut self, value: Value, note: super::VariableNote) {
        if self.is_whole {
            self.describe_variable(value, note);
        } else if let Some(name) = self.nodes.variable_name(note.variable) {
            self.body.debug_names.push((value, name));
        }
    }

    /// The blocks that have been read.
    pub fn body_blocks(&self) -> impl Iterator<Item = Block> + use<> {
        (self.body.first_block..self.blocks.len()).map(Block::new)
    }

    /// The block that `terminator` ends.
    pub(super) fn block_ended_by(&self, terminator: Value) -> Block {
        let blocks = &self.blocks.as_values_slice()[self.body.first_block..];
        self.block_at(blocks.partition_point(|block| block.insts.last() < Some(&terminator)))
    }

    /// Ends the body. Every stand-in must have been resolved, and every block that is named finished.
    pub fn finish_body(&mut self, function: Function) -> Result<()> {
        if self.is_inside_block() || self.finished_blocks() == 0 {
            return Err(invalid("the function's last block does not end in a terminator"));
        }
        // Later ones first, so that no chain of casts is followed twice.
        while let Some(stand_in) = self.body.resolved.pop() {
            self.module[stand_in].op = Op::Replaced(self.resolve(stand_in));
        }
        self.body.last_arms.clear();
        self.body.last_arms.resize(self.finished_blocks(), None);
        for position in 0..self.body.unsettled.len() {
            self.settle(self.body.unsettled[position])?;
        }
        self.body.unsettled.clear();
        empty(&mut self.body.addresses);
        self.module[function].blocks = self.body_blocks().collect();
        if !self.body.prelude.is_empty() {
            self.module.insert_at_entry(function, std::mem::take(&mut self.body.prelude));
            empty(&mut self.body.expanded);
        }
        for (value, name) in self.body.debug_names.drain(..) {
            let value = self.module.resolve(value);
            if !self.module[value].is_constant {
                self.module.names.entry(value).or_insert(name);
            }
        }
        self.check_growth()
    }

    #[inline]
    fn settle(&mut self, inst: Value) -> Result<()> {
        let module = &self.module;
        let mut is_stale = false;
        module[inst].op.for_each_operand(|operand| match &module[operand] {
            ValueData { op: Op::Replaced(_), .. } => is_stale = true,
            ValueData { is_constant: false, .. } | ValueData { op: Op::Bits(_), .. } => {}
            ValueData { op: Op::Function(_) | Op::Global(_) | Op::Host(_), .. } => self.reach.note(operand),
            _ => is_stale |= self.expressions.contains_key(&operand),
        });
        if is_stale {
            let place = self[inst].place;
            self.module[inst].op = self.op(inst).map_operands(self.module.arena, |operand| self.expand(operand, place));
        }
        match self[inst].op {
            Op::Phi(arms) => self.merge_arms(inst, arms),
            _ => Ok(()),
        }
    }

    /// The operand that stands for `value`. Its depth has been checked when it was made.
    fn expand(&mut self, value: Value, place: Place) -> Value {
        let value = self.resolve(value);
        let ValueData { op, ty, flags, is_constant: true, .. } = self[value] else { return value };
        if let Op::Function(_) | Op::Global(_) | Op::Host(_) = op {
            self.reach.note(value);
        }
        if !self.expressions.contains_key(&value) {
            return value;
        }
        if let Some(&inst) = self.body.expanded.get(&value) {
            return inst;
        }
        let op = op.map_operands(self.module.arena, |operand| self.expand(operand, place));
        let inst = self.module.values.push(ValueData { op, ty, place, flags, is_constant: false });
        self.body.expanded.insert(value, inst);
        self.body.prelude.push(inst);
        inst
    }

    /// Leaves a phi one entry for each predecessor, where LLVM has one for each edge.
    fn merge_arms(&mut self, phi: Value, arms: &[(Block, Value)]) -> Result<()> {
        let mut kept = smallvec::SmallVec::<[(Block, Value); 8]>::new();
        for &(block, value) in arms {
            match self.body.last_arms[block.index() - self.body.first_block].replace((phi, value)) {
                Some(earlier) if earlier == (phi, value) => {}
                Some((earlier, _)) if earlier == phi => {
                    return Err(invalid("a `phi` has two different values for one block"));
                }
                _ => kept.push((block, value)),
            }
        }
        if kept.len() < arms.len() {
            self.module[phi].op = Op::Phi(self.module.arena.alloc_slice_copy(&kept));
        }
        Ok(())
    }
}
