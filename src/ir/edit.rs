//! The walk by which a pass replaces a function's instructions.
//!
//! There are no use lists. A replaced instruction forwards to its replacement, and one sweep at the
//! end of the walk updates what is left, so a function that needs nothing pays for one scan.

use std::mem;

use cranelift_entity::EntitySet;

use super::{Block, Builder, Call, Function, Map, Module, Op, Place, Value};
use crate::diagnostic::Result;

/// What becomes of an instruction, after whatever the visitor has appended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    Keep,
    /// Its uses and its name go to this value, which may have another type.
    Replace(Value),
    /// Nothing uses it, or nothing will once the walk is over.
    Remove,
}

impl Builder<'_, '_> {
    /// Replaces `inst` with the new `value`, which nothing else refers to. Where it can, it moves `value` into
    /// `inst`, so that no use has to be updated.
    pub fn replace_in_place(&mut self, inst: Value, value: Value) -> Edit {
        let is_newest = self[self.block].insts.last() == Some(&value);
        let is_plain = matches!(self[value].op, Op::Binary { .. } | Op::Select { .. } | Op::Load { .. })
            && self.ty(value) == self.ty(inst);
        if !(is_newest && is_plain) {
            return Edit::Replace(value);
        }
        self.module[self.block].insts.pop();
        self.module[inst] = self.module[value];
        Edit::Keep
    }
}

impl<'a> Module<'a> {
    /// Shows `visit` each instruction in order, with a builder just ahead of it.
    ///
    /// Operands are up to date with earlier replacements, except where a phi looks ahead. The visitor
    /// may add blocks: the rest of the old block then follows in the last one entered, and phis and
    /// hints are adjusted. What it appends is not visited.
    pub fn edit(
        &mut self,
        function: Function,
        visit: impl FnMut(&mut Builder<'_, 'a>, Value) -> Result<Edit>,
    ) -> Result<()> {
        self.edit_blocks(function, |_, _| true, visit)
    }

    /// The same, but it may pass over a block that is not `wanted`.
    fn edit_blocks(
        &mut self,
        function: Function,
        is_wanted: impl Fn(&Self, Block) -> bool,
        mut visit: impl FnMut(&mut Builder<'_, 'a>, Value) -> Result<Edit>,
    ) -> Result<()> {
        let blocks = mem::take(&mut self[function].blocks);
        let Some(&block) = blocks.first() else { return Ok(()) };
        self[function].blocks.reserve(blocks.len());
        let mut builder = Builder { module: self, function, block, place: Place::NOWHERE };
        let mut last_part = Map::<Block, Block>::default();
        let mut any_replaced = false;
        for &block in &blocks {
            builder.enter(block);
            if !any_replaced && !is_wanted(&builder, block) {
                continue;
            }
            let room = Vec::with_capacity(2 * builder[block].insts.len());
            for inst in mem::replace(&mut builder[block].insts, room) {
                if any_replaced {
                    builder.update_operands(inst);
                }
                builder.place = builder[inst].place;
                let edit = visit(&mut builder, inst)?;
                builder.check_growth(0)?;
                match edit {
                    Edit::Replace(value) if value != inst => {
                        builder.replace(inst, value);
                        any_replaced = true;
                    }
                    Edit::Keep | Edit::Replace(_) => builder.module[builder.block].insts.push(inst),
                    Edit::Remove => {}
                }
            }
            if builder.block != block {
                builder.module[builder.block].hints = mem::take(&mut builder.module[block].hints);
                last_part.insert(block, builder.block);
            }
        }
        self.finish_edit(function, &blocks, &last_part, any_replaced);
        Ok(())
    }

    /// `last_part` has the last block of each that has been cut into several.
    fn finish_edit(&mut self, function: Function, blocks: &[Block], last_part: &Map<Block, Block>, any_replaced: bool) {
        if !last_part.is_empty() {
            for phi in blocks.iter().flat_map(|&block| self.phis(block)).copied().collect::<Vec<_>>() {
                self[phi].op = self.op(phi).map_blocks(self.arena, |from| *last_part.get(&from).unwrap_or(&from));
            }
        }
        if any_replaced {
            self.update_uses(function);
        }
    }

    /// The definitions with an instruction that `is_wanted`. Looking costs a fraction of editing.
    pub fn definitions_with(&self, is_wanted: impl Fn(&Op<'a>) -> bool) -> Vec<Function> {
        let mut functions = self.definitions();
        functions.retain(|&function| self.insts(function).any(|inst| is_wanted(&self[inst].op)));
        functions
    }

    /// [`Self::edit`] on the instructions that `is_wanted`.
    pub fn edit_where(
        &mut self,
        is_wanted: impl Fn(&Op<'a>) -> bool,
        mut visit: impl FnMut(&mut Builder<'_, 'a>, Value) -> Result<Edit>,
    ) -> Result<()> {
        self.definitions_with(&is_wanted).into_iter().try_for_each(|function| {
            let has_one =
                |module: &Self, block: Block| module[block].insts.iter().any(|&inst| is_wanted(&module[inst].op));
            self.edit_blocks(
                function,
                has_one,
                |b, inst| if is_wanted(&b[inst].op) { visit(b, inst) } else { Ok(Edit::Keep) },
            )
        })
    }

    /// [`Self::edit`] on the direct calls to `callees`.
    pub fn edit_calls(
        &mut self,
        callees: impl IntoIterator<Item = Function>,
        mut visit: impl FnMut(&mut Builder<'_, 'a>, Value, Function, &'a Call<'a>) -> Result<Edit>,
    ) -> Result<()> {
        let mut addresses = EntitySet::new();
        addresses.extend(callees.into_iter().map(|callee| self[callee].address));
        if addresses.is_empty() {
            return Ok(());
        }
        let is_wanted = |op: &Op<'a>| matches!(op, Op::Call(call) if addresses.contains(call.callee));
        self.edit_where(is_wanted, |b, inst| match b[inst].op {
            Op::Call(call) if let Some(callee) = b.as_function(call.callee) => visit(b, inst, callee, call),
            _ => Ok(Edit::Keep),
        })
    }

    /// [`Self::edit`] on every definition.
    pub fn edit_all(&mut self, mut visit: impl FnMut(&mut Builder<'_, 'a>, Value) -> Result<Edit>) -> Result<()> {
        self.definitions().into_iter().try_for_each(|function| self.edit(function, &mut visit))
    }

    /// Replaces each operand, callees aside, for which `definition` has an operation with an instruction
    /// that does it. Those follow the entry block's variables, so that phis can use them too.
    pub fn compute_at_entry(&mut self, function: Function, definition: impl Fn(&Self, Value) -> Option<Op<'a>>) {
        let mut known = Map::<Value, Value>::default();
        let mut made = Vec::new();
        for inst in Vec::from_iter(self.insts(function)) {
            let op = self.op(inst);
            let place = self[inst].place;
            let mut is_callee = matches!(op, Op::Call(_));
            self[inst].op = op.map_operands(self.arena, |operand| {
                let op = if mem::take(&mut is_callee) { None } else { definition(self, operand) };
                let Some(op) = op else { return operand };
                *known.entry(operand).or_insert_with(|| *made.push_mut(self.add_value(self.ty(operand), op, place)))
            });
        }
        self.insert_at_entry(function, made);
    }

    /// Puts `insts` just behind the entry block's variables.
    pub fn insert_at_entry(&mut self, function: Function, insts: Vec<Value>) {
        let entry = self[function].blocks[0];
        let is_variable = |&&inst: &&Value| matches!(self[inst].op, Op::Alloca { count: None, .. });
        let start = self[entry].insts.iter().take_while(is_variable).count();
        self[entry].insts.splice(start..start, insts);
    }

    /// Makes `old`, which must leave its block, forward to `new`. Call [`Self::update_uses`] after.
    pub fn replace(&mut self, old: Value, new: Value) {
        let new = self.resolve(new);
        // Only unreachable code, or a phi of nothing but itself, is its own replacement.
        self[old].op = Op::Replaced(if new == old { self.undef(self.ty(old)) } else { new });
        if !self.names.is_empty()
            && let Some(name) = self.names.remove(&old)
            && !self[new].is_constant
        {
            self.names.entry(new).or_insert(name);
        }
    }

    /// The value that stands for `value` now.
    pub fn resolve(&self, mut value: Value) -> Value {
        while let Op::Replaced(new) = self[value].op {
            value = new;
        }
        value
    }

    /// Points every operand in `function` at the value that has replaced it.
    pub fn update_uses(&mut self, function: Function) {
        for position in 0..self[function].blocks.len() {
            let block = self[function].blocks[position];
            for position in 0..self[block].insts.len() {
                self.update_operands(self[block].insts[position]);
            }
        }
    }

    #[inline(always)]
    pub fn update_operands(&mut self, inst: Value) {
        let mut is_stale = false;
        self[inst].op.for_each_operand(|operand| is_stale |= matches!(self[operand].op, Op::Replaced(_)));
        if is_stale {
            self.resolve_operands(inst);
        }
    }

    #[inline(never)]
    fn resolve_operands(&mut self, inst: Value) {
        self[inst].op = self.op(inst).map_operands(self.arena, |operand| self.resolve(operand));
    }
}
