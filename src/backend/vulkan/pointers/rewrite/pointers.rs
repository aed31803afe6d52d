//! A pointer at run time: a tag, an offset, and how both are spelled in memory and in integers.
//!
//! Both spell it as its shifted tag plus its signed offset, so either may be read as the other. A 64-bit
//! pointer has the tag in the high word, and a 32-bit one where [`Packing`] says.
//! A negative offset borrows from the tag. Null is 0.

use cranelift_entity::EntityRef;
use smallvec::SmallVec;

use super::Rewriter;
use crate::backend::vulkan::pointers::graph::Address;
use crate::backend::vulkan::pointers::tags::Packing;
use crate::ir::{Builder, Flags, Op, Predicate, Term, Type, Value};
use crate::legalize::memory_types::encoding;
use crate::rules::legalize::node::Node;

/// The integers that stand for a node. One that is known at compile time is left out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Parts {
    pub tag: Option<Value>,
    /// The offset, in strides of the node's grid.
    pub multiple: Option<Value>,
}

impl Parts {
    pub fn values(self) -> impl Iterator<Item = Value> {
        self.tag.into_iter().chain(self.multiple)
    }
}

/// An offset in bytes, whose indices are all `i32`.
#[derive(Clone, Debug, Default)]
pub struct Linear {
    pub bytes: i64,
    pub terms: SmallVec<[Term; 4]>,
}

/// The sum of `constant` and the scaled `terms`.
pub fn sum(b: &mut Builder<'_, '_>, constant: i64, terms: impl Iterator<Item = Term>) -> Value {
    let mut total = None;
    for Term { index, scale } in terms {
        let scaled = b.mul(index, scale);
        total = Some(total.map_or(scaled, |total: Value| b.add(total, scaled)));
    }
    let constant = b.word(constant as u32);
    total.map_or(constant, |total| b.add(total, constant))
}

impl Linear {
    /// The offset in units of `size` bytes, which must divide every part of it.
    pub fn in_units(&self, b: &mut Builder<'_, '_>, size: i64) -> Value {
        sum(b, self.bytes.div_euclid(size), self.terms.iter().map(|term| Term { scale: term.scale / size, ..*term }))
    }
}

impl<'a> Rewriter<'_, 'a> {
    /// As many new values as `node` needs.
    pub(super) fn new_parts(&self, node: Node, mut make: impl FnMut() -> Value) -> Parts {
        let tag = self.plan.tagged.contains(&node).then(&mut make);
        Parts { tag, multiple: (self.plan.graph.grid(node).stride != 0).then(make) }
    }

    pub(super) fn linear(&mut self, b: &mut Builder<'_, 'a>, address: Address<'_>) -> Linear {
        let grid = self.plan.graph.grid(address.node);
        let mut linear = Linear { bytes: address.shift.bytes.wrapping_add(grid.residue).into(), ..Linear::default() };
        let multiple = self.parts[address.node].multiple.filter(|_| grid.stride != 0);
        linear.terms.extend(multiple.map(|index| Term { index, scale: grid.stride.into() }));
        for term in address.shift.terms {
            let word = self.narrowed.word(b, term.value);
            linear.terms.push(Term { index: b.ashr(word, i64::from(term.shift)), scale: term.scale.into() });
        }
        linear
    }

    fn offset(&mut self, b: &mut Builder<'_, 'a>, pointer: Value) -> Value {
        self.linear(b, self.plan.graph.address(pointer)).in_units(b, 1)
    }

    /// The index and the flags of the descriptor that `node` is, if it is one.
    pub(super) fn descriptor_index(&mut self, b: &mut Builder<'_, 'a>, node: Node) -> Option<(Value, Flags)> {
        let data = *b.values.get(self.plan.graph.nodes[node].value)?;
        let Op::Descriptor { index, .. } = data.op else { return None };
        Some((self.narrowed.word(b, index), data.flags))
    }

    pub(super) fn tag(&mut self, b: &mut Builder<'_, 'a>, node: Node) -> Value {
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
        Parts { tag, multiple }
    }

    pub(super) fn compare(
        &mut self,
        b: &mut Builder<'_, 'a>,
        predicate: Predicate,
        left: Value,
        right: Value,
    ) -> Value {
        use Predicate::{Eq, Ne, Sge, Sgt, Sle, Slt, Uge, Ugt, Ule, Ult};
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
        let offset = self.offset(b, pointer);
        let tag = self.tag(b, self.plan.graph.address(pointer).node);
        let ty = encoding(&mut b.module.types, b.module.values[pointer].ty);
        if ty != Type::I32 {
            let borrow = b.lshr(offset, 31);
            let high = b.sub(tag, borrow);
            return b.composite(ty, &[offset, high]);
        }
        let start = self.start_of(b, tag);
        b.add(start, offset)
    }

    pub(super) fn decode(&mut self, b: &mut Builder<'_, 'a>, kept: Value) -> Parts {
        if b.ty(kept) != Type::I32 {
            let offset = b.extract(kept, 0);
            let high = b.extract(kept, 1);
            let borrow = b.lshr(offset, 31);
            return Parts { multiple: Some(offset), tag: Some(b.add(high, borrow)) };
        }
        let tag = self.tag_at(b, kept);
        let start = self.start_of(b, tag);
        Parts { tag: Some(tag), multiple: Some(b.sub(kept, start)) }
    }

    pub(super) fn integer_of(&mut self, b: &mut Builder<'_, 'a>, pointer: Value, ty: Type) -> Value {
        let address = if b.types.store_size(b.ty(pointer)) < 8 {
            self.encode(b, pointer)
        } else if b.types.bits(ty) <= 32 {
            self.offset(b, pointer)
        } else {
            let offset = self.offset(b, pointer);
            let tag = self.tag(b, self.plan.graph.address(pointer).node);
            let offset = b.sext_or_trunc(offset, ty);
            let tag = b.zext_or_trunc(tag, ty);
            let high = b.shl(tag, 32);
            b.add(high, offset)
        };
        b.zext_or_trunc(address, ty)
    }

    /// `ty` is the type of the pointer that `address` becomes.
    pub(super) fn pointer_at(&mut self, b: &mut Builder<'_, 'a>, address: Value, ty: Type) -> Parts {
        let low = b.zext_or_trunc(address, Type::I32);
        if b.types.store_size(ty) < 8 {
            return self.decode(b, low);
        }
        let address = b.zext_or_trunc(address, Type::I64);
        let rounded = b.add(address, 1 << 31);
        let high = b.lshr(rounded, 32);
        Parts { tag: Some(b.zext_or_trunc(high, Type::I32)), multiple: Some(low) }
    }
}
