//! A pointer at run time: a tag, an offset, and how both are spelled in memory and in integers.
//!
//! Both spell it as its shifted tag plus its signed offset, so either may be read as the other. A 64-bit
//! pointer has the tag in the high word, and a 32-bit one where [`Packing`] says.
//! A negative offset borrows from the tag. Null is 0.

use cranelift_entity::EntityRef;

use super::linear::Linear;
use super::{Rewriter, addresses};
use crate::backend::vulkan::pointers::graph::Address;
use crate::backend::vulkan::pointers::tags::Packing;
use crate::datalog::offsets::Shift;
use crate::ir::{Builder, Flags, Op, Predicate, Term, Type, Value};
use crate::legalize::memory_types::encoding;
use crate::rules::legalize::node::Node;

/// The integers that stand for a node. One that is known at compile time is left out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Parts {
    pub tag: Option<Value>,
    /// The offset, in strides of the node's grid.
    pub multiple: Option<Value>,
    /// Stands for both where the node may be a device address.
    pub address: Option<Value>,
}

impl Parts {
    pub fn narrow(tag: Value, multiple: Value) -> Self {
        Self { tag: Some(tag), multiple: Some(multiple), address: None }
    }

    pub fn wide(address: Value) -> Self {
        Self { address: Some(address), ..Self::default() }
    }

    pub fn values(self) -> impl Iterator<Item = Value> {
        self.tag.into_iter().chain(self.multiple).chain(self.address)
    }
}

impl<'a> Rewriter<'_, 'a> {
    /// As many new values as `node` needs.
    pub(super) fn new_parts(&self, node: Node, mut make: impl FnMut(Type) -> Value) -> Parts {
        if self.plan.is_wide(node) {
            return Parts::wide(make(Type::I64));
        }
        let tag = self.plan.tagged.contains(&node).then(|| make(Type::I32));
        Parts { tag, multiple: (self.plan.graph.grid(node).stride != 0).then(|| make(Type::I32)), address: None }
    }

    pub(super) fn linear(&mut self, b: &mut Builder<'_, 'a>, address: Address<'_>) -> Linear {
        let grid = self.plan.graph.grid(address.node);
        let parts = self.parts[address.node];
        let multiple = parts.address.map(|wide| b.zext_or_trunc(wide, Type::I32)).or(parts.multiple);
        let mut linear = self.shift(b, address.shift);
        linear.bytes = address.shift.bytes.wrapping_add(grid.residue).into();
        if let Some(index) = multiple.filter(|_| grid.stride != 0) {
            linear.terms.insert(0, Term { index, scale: grid.stride.into() });
        }
        linear
    }

    pub(super) fn shift(&mut self, b: &mut Builder<'_, 'a>, shift: Shift<'_>) -> Linear {
        let mut linear = Linear { bytes: shift.bytes.into(), ..Linear::default() };
        for term in shift.terms {
            let word = self.narrowed.word(b, term.value);
            linear.terms.push(Term { index: b.ashr(word, i64::from(term.shift)), scale: term.scale.into() });
        }
        linear
    }

    pub(super) fn offset(&mut self, b: &mut Builder<'_, 'a>, pointer: Value) -> Value {
        self.linear(b, self.plan.graph.address(pointer)).in_units(b, 1)
    }

    /// The index and the flags of the descriptor that `node` is, if it is one.
    pub(super) fn descriptor_index(&mut self, b: &mut Builder<'_, 'a>, node: Node) -> Option<(Value, Flags)> {
        let data = *b.values.get(self.plan.graph.nodes[node].value)?;
        let Op::Descriptor { index, .. } = data.op else { return None };
        Some((self.narrowed.word(b, index), data.flags))
    }

    pub(super) fn tag(&mut self, b: &mut Builder<'_, 'a>, node: Node) -> Value {
        if let Some(address) = self.parts[node].address {
            return addresses::tag_of(b, address);
        }
        if let Some(tag) = self.parts[node].tag.filter(|_| self.plan.tagged.contains(&node)) {
            return tag;
        }
        let tag = b.word(self.plan.real_origins[node.index()].first().map_or(0, |&origin| self.plan.tags.of[origin]));
        let Some((index, _)) = self.descriptor_index(b, node) else { return tag };
        let high = b.shl(index, i64::from(self.plan.tags.bits()));
        b.or(high, tag)
    }

    /// The parts that `node` has where it is `value`.
    pub(super) fn flow_into(&mut self, b: &mut Builder<'_, 'a>, value: Value, node: Node) -> Parts {
        if self.plan.is_wide(node) {
            return Parts::wide(self.address(b, value));
        }
        self.address_into(b, self.plan.graph.address(value), node)
    }

    pub(super) fn address_into(&mut self, b: &mut Builder<'_, 'a>, address: Address<'_>, node: Node) -> Parts {
        let grid = self.plan.graph.grid(node);
        let tag = self.plan.tagged.contains(&node).then(|| self.tag(b, address.node));
        let multiple = (grid.stride != 0).then(|| {
            let mut linear = self.linear(b, address);
            linear.bytes -= i64::from(grid.residue);
            linear.in_units(b, grid.stride.into())
        });
        Parts { tag, multiple, address: None }
    }

    pub(super) fn compare(
        &mut self,
        b: &mut Builder<'_, 'a>,
        predicate: Predicate,
        left: Value,
        right: Value,
    ) -> Value {
        use Predicate::{Eq, Ne, Sge, Sgt, Sle, Slt, Uge, Ugt, Ule, Ult};
        if self.is_wide(left) || self.is_wide(right) {
            let left = self.address(b, left);
            let right = self.address(b, right);
            return b.compare(predicate, left, right);
        }
        // A pointer just ahead of its object is still less than one inside it.
        let signed = [(Ult, Slt), (Ule, Sle), (Ugt, Sgt), (Uge, Sge)]
            .iter()
            .find(|it| it.0 == predicate)
            .map_or(predicate, |it| it.1);
        let left_offset = self.offset(b, left);
        let right_offset = self.offset(b, right);
        let by_offset = b.compare(signed, left_offset, right_offset);
        let [left, right] = [left, right].map(|pointer| self.plan.graph.address(pointer).node);
        if left == right {
            return by_offset;
        }
        let left = self.tag(b, left);
        let right = self.tag(b, right);
        let is_same = b.compare(Eq, left, right);
        let by_tag = if matches!(predicate, Eq | Ne) {
            b.int(Type::BOOL, (predicate == Ne).into())
        } else {
            b.compare(signed, left, right)
        };
        b.select(is_same, by_offset, by_tag)
    }

    /// Where the origin with `tag` starts among 32-bit addresses.
    fn start_of(&self, b: &mut Builder<'_, 'a>, tag: Value) -> Value {
        let Packing { small, small_shift, shift } = self.plan.tags.packing;
        let base = self.plan.tags.base;
        let tag = if base == 0 { tag } else { b.and(tag, i64::from(!base)) };
        let share = b.sub(tag, i64::from(small));
        let start = b.shl(share, i64::from(shift));
        if small == 0 {
            return start;
        }
        let is_small = b.compare(Predicate::Ult, tag, i64::from(small));
        let small_start = b.shl(tag, i64::from(small_shift));
        b.select(is_small, small_start, start)
    }

    /// The tag of the origin that starts nearest to a 32-bit address.
    fn tag_at(&self, b: &mut Builder<'_, 'a>, address: Value) -> Value {
        let number = self.number_at(b, address);
        let tag = b.or(number, i64::from(self.plan.tags.base));
        if tag == number {
            return tag;
        }
        let is_null = b.compare(Predicate::Eq, number, 0);
        b.select(is_null, number, tag)
    }

    /// The same, counted from the tags' base.
    fn number_at(&self, b: &mut Builder<'_, 'a>, address: Value) -> Value {
        let Packing { small, small_shift, shift } = self.plan.tags.packing;
        let nearest = |b: &mut Builder<'_, 'a>, shift: u32| {
            let rounded = b.add(address, 1 << shift >> 1);
            b.lshr(rounded, i64::from(shift))
        };
        let share = nearest(b, shift);
        if small == 0 {
            return share;
        }
        let tag = b.add(share, i64::from(small));
        let small_tag = nearest(b, small_shift);
        let is_small = b.compare(Predicate::Ult, small_tag, i64::from(small));
        b.select(is_small, small_tag, tag)
    }

    /// What memory holds for `pointer`.
    pub(super) fn encode(&mut self, b: &mut Builder<'_, 'a>, pointer: Value) -> Value {
        let node = self.plan.graph.address(pointer).node;
        let ty = encoding(&mut b.module.types, b.module.values[pointer].ty);
        if ty != Type::I32 && self.plan.is_wide(node) {
            let address = self.address(b, pointer);
            return b.bitcast(address, ty);
        }
        let offset = self.offset(b, pointer);
        let tag = self.tag(b, node);
        if ty != Type::I32 {
            let borrow = b.lshr(offset, 31);
            let high = b.sub(tag, borrow);
            return b.composite(ty, &[offset, high]);
        }
        let mut start = self.start_of(b, tag);
        if self.plan.is_wide(node) {
            // Of a device address, the low word is left.
            let number = b.xor(tag, i64::from(self.plan.tags.base));
            let is_own = b.compare(Predicate::Ult, number, i64::from(self.plan.tags.count));
            start = b.select(is_own, start, 0);
        }
        b.add(start, offset)
    }

    /// The parts that `node` has where memory holds `kept`.
    pub(super) fn decode(&mut self, b: &mut Builder<'_, 'a>, kept: Value, node: Node) -> Parts {
        if b.ty(kept) != Type::I32 {
            if self.plan.is_wide(node) {
                return Parts::wide(b.bitcast(kept, Type::I64));
            }
            let offset = b.extract(kept, 0);
            let high = b.extract(kept, 1);
            let borrow = b.lshr(offset, 31);
            return Parts::narrow(b.add(high, borrow), offset);
        }
        let tag = self.tag_at(b, kept);
        let start = self.start_of(b, tag);
        let offset = b.sub(kept, start);
        if self.plan.is_wide(node) { Parts::wide(addresses::join(b, tag, offset)) } else { Parts::narrow(tag, offset) }
    }

    pub(super) fn integer_of(&mut self, b: &mut Builder<'_, 'a>, pointer: Value, ty: Type) -> Value {
        let address = if b.types.store_size(b.ty(pointer)) < 8 {
            self.truncates_addresses |= self.is_wide(pointer);
            self.encode(b, pointer)
        } else if b.types.bits(ty) <= 32 {
            self.offset(b, pointer)
        } else {
            self.address(b, pointer)
        };
        b.zext_or_trunc(address, ty)
    }

    /// The parts of `node`, which is the `inttoptr` `cast` of `address`.
    pub(super) fn pointer_at(&mut self, b: &mut Builder<'_, 'a>, cast: Value, address: Value, node: Node) -> Parts {
        let low = b.zext_or_trunc(address, Type::I32);
        if let Some(&source) = self.plan.graph.narrow_sources.get(&cast).filter(|_| self.plan.is_wide(node)) {
            // The integer has lost the high word, but its distance from its source is right.
            let start = self.integer_of(b, source, Type::I32);
            let distance = b.sub(low, start);
            let distance = b.sext_or_trunc(distance, Type::I64);
            let start = self.address(b, source);
            return Parts::wide(b.add(start, distance));
        }
        if b.types.store_size(b.ty(cast)) < 8 && !b[cast].flags.contains(Flags::EXACT) {
            return self.decode(b, low, node);
        }
        let address = b.zext_or_trunc(address, Type::I64);
        if self.plan.is_wide(node) { Parts::wide(address) } else { Parts::narrow(addresses::tag_of(b, address), low) }
    }
}
