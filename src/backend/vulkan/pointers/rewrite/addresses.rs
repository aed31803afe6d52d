//! Pointers that may be device addresses, and the accesses through them.
//!
//! Such a pointer is one 64-bit integer. Where it points into an origin of the module's own, that integer is what
//! memory would hold for it, so its tag and its offset are its two words.

use rspirv::spirv::{self, Decoration};

use super::Rewriter;
use super::linear::Linear;
use crate::ir::{Builder, Cast, Offset, Op, Space, Step, Type, Value};
use crate::rules::legalize::node::Origin;

/// The device address that an access starts from, and how far it has moved on.
#[derive(Clone)]
pub struct Moved {
    pub address: Value,
    pub offset: Linear,
}

impl Moved {
    pub fn to(address: Value) -> Self {
        Self { address, offset: Linear::default() }
    }

    pub fn sum(&self, b: &mut Builder<'_, '_>) -> Value {
        let terms = self.offset.terms.iter().map(|term| (term.index, term.scale));
        add(b, self.address, self.offset.bytes, terms)
    }
}

fn add(b: &mut Builder<'_, '_>, address: Value, bytes: i64, terms: impl Iterator<Item = (Value, i64)>) -> Value {
    let mut sum = address;
    for (index, scale) in terms {
        let wide = b.sext_or_trunc(index, Type::I64);
        let scaled = b.mul(wide, scale);
        sum = b.add(sum, scaled);
    }
    b.add(sum, bytes)
}

/// `address`, in a form that a driver cannot take for uniform. lavapipe 26.2 loads from a uniform address even in a
/// branch that no thread takes, and so dies of `bias ? *bias : 0`. No sub-group has 2¹⁶ threads.
fn varying(b: &mut Builder<'_, '_>, address: Value) -> Value {
    if b[b.function].entry_point.is_some() && b[b.function].blocks[0] == b.block {
        return address;
    }
    let lane = b.push(Type::I32, Op::BuiltIn(spirv::BuiltIn::SubgroupLocalInvocationId));
    let zero = b.lshr(lane, 16);
    let zero = b.zext_or_trunc(zero, Type::I64);
    b.or(address, zero)
}

/// The 64 bits that stand for a tag and a signed offset.
pub fn join(b: &mut Builder<'_, '_>, tag: Value, offset: Value) -> Value {
    let offset = b.sext_or_trunc(offset, Type::I64);
    let tag = b.zext_or_trunc(tag, Type::I64);
    let high = b.shl(tag, 32);
    b.add(high, offset)
}

/// The tag in those 64 bits. A negative offset has borrowed from it.
pub fn tag_of(b: &mut Builder<'_, '_>, address: Value) -> Value {
    let rounded = b.add(address, 1 << 31);
    let high = b.lshr(rounded, 32);
    b.zext_or_trunc(high, Type::I32)
}

impl<'a> Rewriter<'_, 'a> {
    pub(super) fn is_wide(&self, pointer: Value) -> bool {
        self.plan.is_wide(self.plan.graph.address(pointer).node)
    }

    /// The 64 bits of any pointer.
    pub(super) fn address(&mut self, b: &mut Builder<'_, 'a>, pointer: Value) -> Value {
        let node = self.plan.graph.address(pointer).node;
        if let Some(address) = self.addresses.get(&pointer).copied().or(self.parts[node].address) {
            return address;
        }
        let offset = self.offset(b, pointer);
        let tag = self.tag(b, node);
        join(b, tag, offset)
    }

    /// Computes the wide pointer `inst`, which is `offset` past `base`.
    pub(super) fn advance(&mut self, b: &mut Builder<'_, 'a>, inst: Value, base: Value, offset: &Offset<'_>) -> Value {
        if b.types.bits(b.ty(inst)) >= 64 {
            let start = self.address(b, base);
            return add(b, start, offset.bytes, offset.terms.iter().map(|term| (term.index, term.scale)));
        }
        // The offsets of a narrow pointer may wrap, so only their sum is right.
        let graph = &self.plan.graph;
        let whole = graph.own_node(inst).map_or(graph.address(inst), |node| graph.long_addresses[&node]);
        let distance = self.shift(b, whole.shift).in_units(b, 1);
        let start = self.parts[whole.node].address.unwrap_or_else(|| b.zero(Type::I64));
        add(b, start, 0, [(distance, 1)].into_iter())
    }

    /// A typed pointer to the `member` at `place`.
    pub(super) fn device_pointer(&mut self, b: &mut Builder<'_, 'a>, place: &Moved, member: Type) -> Value {
        let address = Moved { address: varying(b, place.address), ..place.clone() }.sum(b);
        if !self.plan.is_decorated(Origin::DEVICE, Decoration::Coherent) {
            return self.convert(b, address, member);
        }
        // Without a variable to decorate, only a struct's member can be coherent.
        let wrapper = *self.coherent.entry(member).or_insert_with(|| {
            let (size, align) = (b.types.size(member), b.types.align(member));
            let wrapper = b.types.struct_at_offsets(None, &[(member, 0)], false, size, align);
            let field = b.types.fields_of(wrapper)[0];
            b.types.fields[field].decorations = b.arena.alloc([Decoration::Coherent.into()]);
            wrapper
        });
        let base = self.convert(b, address, wrapper);
        let ty = b.types.pointer_to(Space::DEVICE, member);
        b.push(ty, Op::Chain { base, steps: b.arena.alloc([Step::Field(b.types.fields_of(wrapper)[0])]) })
    }

    fn convert(&self, b: &mut Builder<'_, 'a>, address: Value, pointee: Type) -> Value {
        let ty = b.types.pointer_to(Space::DEVICE, pointee);
        if self.plan.widths.computed & 8 != 0 {
            return b.push(ty, Op::Cast { op: Cast::IntToPtr, value: address });
        }
        let pair = b.types.vector(Type::I32, 2);
        let words = b.bitcast(address, pair);
        b.spirv(ty, spirv::Op::Bitcast, &[words])
    }
}
