//! Does something once for each origin that a resource may have, behind a switch on its tag.

use cranelift_entity::EntityRef;
use rspirv::spirv::MemorySemantics;
use rspirv::spirv::Op::GenericPtrMemSemantics;
use smallvec::SmallVec;

use super::Rewriter;
use super::addresses::Moved;
use super::linear::Linear;
use crate::datalog::offsets::OffsetSet;
use crate::diagnostic::Result;
use crate::ir::{Access, Builder, Edit, Flags, Op, Opcode, Operand, Spirv, Term, Type, Value};
use crate::rules::legalize::node::{Node, Origin};
use crate::rules::vulkan::origin::Kind;

/// An offset from a node, ready to be accessed.
#[derive(Clone)]
pub struct Location {
    pub node: Node,
    pub offset: Linear,
    pub offsets: OffsetSet,
    /// Where it is if the node is a device address.
    pub device: Option<Moved>,
}

impl Location {
    /// For what only asks which origin `node` has.
    pub fn start_of(node: Node) -> Self {
        Self { node, offset: Linear::default(), offsets: OffsetSet::default(), device: None }
    }
}

/// A location in one origin.
#[derive(Clone)]
pub struct At {
    pub origin: Origin,
    /// The index among the origin's descriptors, with its flags.
    pub descriptor: Option<(Value, Flags)>,
    /// Of a constant that is cut into banks, the one that the offset counts from.
    pub bank: u32,
    /// Stands for `offset` in device memory.
    pub device: Option<Moved>,
    pub offset: Linear,
    pub offsets: OffsetSet,
}

macro_rules! movable {
    ($($place:ty),*) => {$(
        impl $place {
            pub fn plus(&self, bytes: u64) -> Self {
                let mut moved = self.clone();
                moved.offset.bytes += bytes as i64;
                moved.device.iter_mut().for_each(|device| device.offset.bytes += bytes as i64);
                Self { offsets: self.offsets.plus(bytes), ..moved }
            }

            pub fn indexed(mut self, term: Term, most: Option<u32>) -> Self {
                self.offset.terms.push(term);
                self.device.iter_mut().for_each(|device| device.offset.terms.push(term));
                Self { offsets: self.offsets.indexed(term.scale as i32, most), ..self }
            }
        }
    )*};
}
movable!(Location, At);

/// What is done in one arm of a dispatch.
type Arm<'f, 'a, This> = dyn FnMut(&mut This, &mut Builder<'_, 'a>, &At) -> Result<Option<Value>> + 'f;

impl<'a> Rewriter<'_, 'a> {
    /// `offsets` is what the rules were told, which may rest on the access's alignment.
    pub(super) fn locate(&mut self, b: &mut Builder<'_, 'a>, pointer: Value, offsets: OffsetSet) -> Location {
        let address = self.plan.graph.address(pointer);
        let mut offset = self.linear(b, address);
        if offsets != self.plan.graph.offsets(address) || offsets.wraps && offsets.stride != 0 {
            // Only the whole is a multiple of the stride, which is a power of two, plus this much.
            let residue = i64::from(offsets.bytes).rem_euclid(offsets.stride.into());
            let bytes = offset.in_units(b, 1);
            let index = b.lshr(bytes, i64::from(offsets.stride.trailing_zeros()));
            offset =
                Linear { bytes: residue, terms: [Term { index, scale: offsets.stride.into() }].into_iter().collect() };
        }
        let device = self.plan.is_wide(address.node).then(|| Moved::to(self.address(b, pointer)));
        Location { node: address.node, offset, offsets, device }
    }

    pub(super) fn load_at(
        &mut self,
        b: &mut Builder<'_, 'a>,
        location: &Location,
        ty: Type,
        access: Access,
    ) -> Result<Value> {
        let loaded = self.dispatch(b, location, &mut |this, b, at| this.load(b, at, ty, access).map(Some))?;
        Ok(loaded.unwrap_or_else(|| b.zero(ty)))
    }

    pub(super) fn store_at(
        &mut self,
        b: &mut Builder<'_, 'a>,
        location: &Location,
        value: Value,
        access: Access,
    ) -> Result<()> {
        self.dispatch(b, location, &mut |this, b, at| this.store(b, at, value, access).map(|()| None)).map(drop)
    }

    /// The origins of `node` in this function, grouped by the variable that they live in. The last needs no
    /// tag: it is device memory, or else the largest group.
    fn arms(&self, b: &Builder<'_, 'a>, node: Node) -> Vec<Vec<Origin>> {
        let mut origins = self.plan.real_origins[node.index()].to_vec();
        origins.retain(|&origin| self.variables.can_reach(b.function, origin));
        origins.sort_by_key(|&origin| self.variables.sharing(origin));
        let is_one_arm = |&a: &Origin, &b: &Origin| {
            self.variables.sharing(a).is_some_and(|it| Some(it) == self.variables.sharing(b))
        };
        let mut arms: Vec<_> = origins.chunk_by(is_one_arm).map(<[_]>::to_vec).collect();
        arms.sort_by_key(|origins| (origins[0] == Origin::DEVICE, origins.len()));
        arms
    }

    /// Runs `body` in each arm and merges what it returns. Through null alone, nothing is done.
    pub(super) fn dispatch(
        &mut self,
        b: &mut Builder<'_, 'a>,
        location: &Location,
        body: &mut Arm<'_, 'a, Self>,
    ) -> Result<Option<Value>> {
        let mut run = |this: &mut Self, b: &mut Builder<'_, 'a>, origins: &[Origin]| {
            let at = this.enter(b, location, origins);
            body(this, b, &at)
        };
        if let &[origin] = &self.plan.real_origins[location.node.index()] {
            return if self.variables.can_reach(b.function, origin) { run(self, b, &[origin]) } else { Ok(None) };
        }
        let arms = self.arms(b, location.node);
        let [listed @ .., last] = &arms[..] else { return Ok(None) };
        if listed.is_empty() {
            return run(self, b, last);
        }
        let mut value = self.tag(b, location.node);
        if arms.iter().any(|origins| self.variables.is_array(b, origins[0])) {
            value = b.and(value, (1 << self.plan.tags.bits()) - 1);
        }
        let tags = listed.iter().map(|origins| origins.iter().map(|&origin| self.plan.tags.of[origin]).collect());
        b.switch(value, &Vec::from_iter(tags), |b, arm| run(self, b, &arms[arm]))
    }

    /// `location` in the variable that `origins` share.
    fn enter(&mut self, b: &mut Builder<'_, 'a>, location: &Location, origins: &[Origin]) -> At {
        let origin = origins[0];
        let descriptor = self.variables.is_array(b, origin).then(|| {
            self.descriptor_index(b, location.node).unwrap_or_else(|| {
                let tag = self.tag(b, location.node);
                (b.lshr(tag, i64::from(self.plan.tags.bits())), Flags::NON_UNIFORM)
            })
        });
        let device = location.device.clone().filter(|_| origin == Origin::DEVICE);
        let at = At { origin, descriptor, bank: 0, device, offset: location.offset.clone(), offsets: location.offsets };
        match self.variables.start(origin) {
            0 if origins.len() == 1 => at,
            start if origins.len() == 1 => at.plus(start),
            _ => {
                let tag = self.tag(b, location.node);
                at.indexed(self.variables.start_by_tag(b, tag), None)
            }
        }
    }

    /// Repeats the instruction for each origin of its first resource, and so on for the others.
    pub(super) fn spirv(&mut self, b: &mut Builder<'_, 'a>, inst: Value, spirv: &Spirv<'a>) -> Result<Edit> {
        let mut resources = SmallVec::<[Value; 2]>::new();
        b.op(inst).for_each_operand(|operand| resources.extend(self.plan.graph.has(operand).then_some(operand)));
        if resources.is_empty() {
            return Ok(Edit::Keep);
        }
        let pointer = spirv.operands.iter().find_map(|operand| match *operand {
            Operand::Pointer { pointer, pointee } => Some((pointer, pointee)),
            _ => None,
        });
        let result = match pointer {
            Some((pointer, pointee)) if resources.len() == 1 => self.atomic(b, inst, spirv, pointer, pointee)?,
            None if spirv.opcode == Opcode::Core(GenericPtrMemSemantics) => self.memory_of(b, resources[0])?,
            _ => self.with_handles(b, inst, b.op(inst), &resources)?,
        };
        Ok(match result {
            _ if b.ty(inst) == Type::VOID => Edit::Remove,
            result => Edit::Replace(result.unwrap_or_else(|| b.module.zero(b.module.ty(inst)))),
        })
    }

    /// The memory that a generic pointer points into, as the bit of memory semantics that names it.
    fn memory_of(&mut self, b: &mut Builder<'_, 'a>, pointer: Value) -> Result<Option<Value>> {
        let node = self.plan.graph.address(pointer).node;
        self.dispatch(b, &Location::start_of(node), &mut |this, b, at| {
            let memory = match this.plan.kinds[at.origin] {
                Kind::Storage | Kind::Device | Kind::Program => MemorySemantics::CROSS_WORKGROUP_MEMORY,
                Kind::Workgroup => MemorySemantics::WORKGROUP_MEMORY,
                _ => MemorySemantics::empty(),
            };
            Ok(Some(b.word(memory.bits())))
        })
    }

    fn with_handles(
        &mut self,
        b: &mut Builder<'_, 'a>,
        inst: Value,
        op: Op<'a>,
        handles: &[Value],
    ) -> Result<Option<Value>> {
        let Some((&handle, rest)) = handles.split_first() else { return Ok(repeat(b, inst, op)) };
        let location = Location::start_of(self.plan.graph.address(handle).node);
        self.dispatch(b, &location, &mut |this, b, at| {
            let bound = this.variables.handle(b, at, b.ty(handle))?;
            this.with_handles(b, inst, op.map_operands(b.arena, |it| if it == handle { bound } else { it }), rest)
        })
    }
}

/// A copy of `inst` with another operation. Returns its result, if it has one.
pub fn repeat<'a>(b: &mut Builder<'_, 'a>, inst: Value, op: Op<'a>) -> Option<Value> {
    let copy = b.push_flagged(b.ty(inst), op, b[inst].flags);
    (b.ty(inst) != Type::VOID).then_some(copy)
}
