//! States what a module does with its resources, for the rules of origins and views.

use cranelift_entity::EntityRef;
use rspirv::spirv::{self, Decoration, Dim, MemorySemantics};

use super::block::sides;
use super::constants::{Leaf, for_each_leaf};
use super::graph::Graph;
use crate::backend::vulkan::abi::Interface;
use crate::datalog::offsets::OffsetSet;
use crate::diagnostic::Result;
use crate::ir::{
    Access, Cast, Function, Global, GlobalData, GlobalKind, Handle, Map, Module, Op, Opcode, Operand, Place, Predicate,
    Space, Spirv, Type, TypeKind, Value,
};
use crate::legalize::advice::Advice;
use crate::legalize::memory_types::{MemoryTypes, is_resource};
use crate::rules::legalize::node::{Node, Origin};
use crate::rules::vulkan::access::Use;
use crate::rules::vulkan::origin::{Integer, Kind, OriginData, Source, Storage};
use crate::rules::vulkan::origins::Origins;
use crate::rules::vulkan::views::Views;

/// The address spaces that no target names count as one, which keeps tables small.
const OTHER_SPACES: Space = Space(Space::IMAGE.0 + 1);
/// No object has an address below this.
const PAGE: u64 = 4096;
/// An initializer has a slot for each pointer into one origin, up to this many.
const MOST_SLOTS: usize = 64;

struct Extractor<'e, 'a, 'v> {
    module: &'e mut Module<'a>,
    graph: &'e mut Graph<'a>,
    memory_types: &'e mut MemoryTypes,
    interface: &'e Interface,
    origins: &'e mut Origins,
    views: &'e mut Views<'v>,
    /// Only then does it matter what integers do in memory, and which spaces origins start in.
    has_indirect_pointers: bool,
    entry_points: Vec<Function>,
}

pub fn extract<'a, 'v>(
    module: &mut Module<'a>,
    graph: &mut Graph<'a>,
    memory_types: &mut MemoryTypes,
    interface: &Interface,
    advice: &Advice,
) -> Result<(Origins, Views<'v>)> {
    let (mut origins, mut views) = <(Origins, Views<'v>)>::default();
    let has_indirect_pointers = graph.has_indirect_pointers();
    views.access.reserve(64);
    let mut entry_points = module.definitions();
    entry_points.retain(|&function| module[function].entry_point.is_some());
    Extractor {
        module,
        graph,
        memory_types,
        interface,
        origins: &mut origins,
        views: &mut views,
        has_indirect_pointers,
        entry_points,
    }
    .extract(advice)?;
    Ok((origins, views))
}

/// Whether the instruction is a barrier or an atomic operation that may order accesses to `memory`.
fn orders(module: &Module<'_>, spirv: &Spirv<'_>, memory: MemorySemantics) -> bool {
    const ORDERING: u64 = 0x1E;
    let semantics = match (spirv.opcode, spirv.operands) {
        (Opcode::Core(spirv::Op::ControlBarrier | spirv::Op::MemoryBarrier), &[.., Operand::Value(semantics)])
        | (_, &[Operand::Pointer { .. }, _, Operand::Value(semantics), ..]) => semantics,
        _ => return false,
    };
    module.as_bits(semantics).is_none_or(|bits| bits & ORDERING != 0 && bits & u64::from(memory.bits()) != 0)
}

fn storage(data: &GlobalData<'_>) -> Storage {
    match data.kind {
        _ if !data.thread_local.is_empty() => Storage::ThreadLocal,
        _ if data.externally_initialized => Storage::ExternallyInitialized,
        GlobalKind::Constant => Storage::Constant,
        _ => Storage::Variable,
    }
}

impl Extractor<'_, '_, '_> {
    fn extract(mut self, advice: &Advice) -> Result<()> {
        let mut casts = Vec::new();
        for function in self.module.definitions() {
            for block in 0..self.module[function].blocks.len() {
                let block = self.module[function].blocks[block];
                for position in 0..self.module[block].insts.len() {
                    self.instruction(function, self.module[block].insts[position], &mut casts);
                }
            }
        }
        self.trace_integers(casts);
        // An initializer may name globals that no instruction does.
        let mut next = 0;
        while let Some(&data) = self.graph.origins.get(Origin::new(next)) {
            self.origin(Origin::new(next), data)?;
            next += 1;
        }
        for &(node, origin) in &self.graph.roots {
            self.origins.root.push((node, origin));
            let OriginData { source, value } = self.graph.origins[origin];
            match source {
                Source::Number if let Op::Cast { value: number, .. } = self.module.op(value) => {
                    self.origins.made_up.push((origin, node, self.integer(number, value)));
                }
                Source::Null | Source::Number => {}
                _ if !self.has_indirect_pointers => {}
                _ => self.origins.starts_in.extend(self.space(self.graph.nodes[node].value).map(|it| (origin, it))),
            }
        }
        self.origins.has_kernels.extend((!self.interface.kernels.is_empty()).then_some((true,)));
        if self.interface.kernels.len() > 1 {
            self.origins.kernel = self.interface.kernels.iter().map(|kernel| (kernel.function,)).collect();
        }
        if self.has_indirect_pointers {
            // Only OpenCL's numbering makes space 0 private, and `constant` memory is global memory there.
            let triple = self.module.source.triple.as_str();
            let is_opencl = triple.starts_with("spir") && !triple.contains("vulkan");
            self.origins.flat.push((Space::GENERIC,));
            self.origins.flat.extend((!is_opencl).then_some((Space::FUNCTION,)));
            self.origins.converts.extend([(Space::GLOBAL, Space::CONSTANT), (Space::CONSTANT, Space::GLOBAL)]);
        }
        self.advice(advice);
        if self.origins.loads.is_empty() && self.origins.loads_address.is_empty() {
            // Nothing reads a pointer from memory.
            (self.origins.stores_integers, self.origins.loads_integers, self.origins.starts_in) = Default::default();
        }
        // Each of these repeats for every cast or use, and joins with all the others.
        dedup(&mut self.origins.converts);
        dedup(&mut self.origins.forges);
        dedup(&mut self.origins.starts_in);
        Ok(())
    }

    fn integer(&self, number: Value, pointer: Value) -> Integer {
        let is_alignment = self.module.as_bits(number).is_some_and(|bits| bits.is_power_of_two() && bits < PAGE);
        match self.module[number].is_constant {
            true if is_alignment && self.space(pointer) == Some(Space::FUNCTION) => Integer::Dangling,
            true => Integer::Constant,
            false => Integer::Computed,
        }
    }

    fn advice(&mut self, advice: &Advice) {
        self.views.muted = advice.suppressed(self.module);
        for (pointer, (ty, weight, why)) in advice.votes(self.module).into_iter().filter(|it| self.graph.has(it.0)) {
            let address = self.graph.address(pointer);
            let array = self.memory_types.array_of(&mut self.module.types, ty);
            self.views.advice.push((address.node, self.graph.offsets(address), array, weight, why));
        }
    }

    fn origin(&mut self, origin: Origin, data: OriginData) -> Result<()> {
        if let Some(content) = data.content(self.module) {
            let array = self.memory_types.array_of(&mut self.module.types, content);
            self.views.content.push((origin, data.value, content, array));
        }
        let kind = match data.source {
            Source::Global(global) => return self.global(origin, global),
            Source::Local(function) => {
                self.views.local_to.push((origin, function));
                Kind::Local
            }
            Source::Null => Kind::Null,
            Source::Number => Kind::Number,
            Source::Sampler => Kind::Handle,
        };
        self.origins.kind.push((origin, kind));
        Ok(())
    }

    fn global(&mut self, origin: Origin, global: Global) -> Result<()> {
        let data = &self.module[global];
        let space = self.module.types.space(self.module.ty(data.address)).unwrap_or(Space::FUNCTION);
        match data.binding {
            Some(_) => self.binding(origin, global, space),
            None => self.origins.own_global.push((origin, space, storage(data))),
        }
        self.origins.owner.extend(self.interface.owners.get(&global).map(|&kernel| (origin, kernel)));

        let mut addresses = Vec::new();
        for_each_leaf(self.module, global, &mut |offset, leaf| {
            if let Leaf::Scalar(scalar, ty) = leaf {
                addresses.extend(scalar.base.map(|base| (offset, base, ty)));
            }
        })?;
        addresses.sort_by_key(|&(_, base, ty)| (base, ty));
        for alike in addresses.chunk_by(|one, other| (one.1, one.2) == (other.1, other.2)) {
            let (_, base, ty) = alike[0];
            let held = self.graph.global_origin(self.module, base, Place::NOWHERE)?;
            let mut places: Vec<_> = alike.iter().map(|&(offset, ..)| OffsetSet::START.plus(offset)).collect();
            if places.len() > MOST_SLOTS {
                places = Vec::from_iter(places.into_iter().reduce(OffsetSet::join));
            }
            let size = self.module.types.store_size(ty);
            self.origins.initially_holds.extend(places.into_iter().map(|place| (origin, place.slot(size), held)));
            let spaces = [self.module.types.space(ty), self.space(self.module[base].address)];
            self.origins.starts_in.extend(spaces.into_iter().flatten().map(|space| (held, space.min(OTHER_SPACES))));
            self.origins.exposed.extend((!self.module.types.is_pointer(ty)).then_some((held,)));
        }
        Ok(())
    }

    fn binding(&mut self, origin: Origin, global: Global, space: Space) {
        let module = &*self.module;
        let data = &self.module[global];
        self.origins.bound_global.push((origin, space));
        self.origins.is_array.extend(data.binding.and_then(|it| it.count).map(|_| (origin,)));
        match self.interface.owners.get(&global) {
            Some(&kernel) => self.views.bound_for.push((origin, kernel)),
            None => self.views.bound_for.extend(self.entry_points.iter().map(|&entry| (origin, entry))),
        }
        self.views.unaliased.extend(self.interface.unaliased.contains(&global).then_some((origin,)));
        self.views.immutable.extend((data.kind == GlobalKind::Constant).then_some((origin,)));
        let is_coherent =
            module.decorations.get(&data.address).is_some_and(|it| it.contains(&Decoration::Coherent.into()));
        self.views.declared_coherent.extend(is_coherent.then_some((origin,)));
    }

    fn space(&self, value: Value) -> Option<Space> {
        let space = self.module.types.space(self.module.values.get(value)?.ty)?;
        Some(space.min(OTHER_SPACES))
    }

    fn node(&self, value: Value) -> Node {
        self.graph.address(value).node
    }

    #[inline]
    fn instruction(&mut self, function: Function, site: Value, casts: &mut Vec<(Value, Node)>) {
        match self.module.op(site) {
            Op::Load { pointer, access } => self.access(function, site, pointer, site, access),
            Op::Store { pointer, value, access } => self.access(function, site, pointer, value, access),
            op @ (Op::Copy(_) | Op::Fill { .. }) => {
                for (pointer, side) in sides(self.module, self.graph, op).into_iter().flatten() {
                    let node = self.node(pointer);
                    let slot = side.offsets.slot(side.length.unwrap_or(u64::MAX));
                    self.dereference(function, site, node);
                    self.views.block.push((site, function, node, side));
                    let ends = if side.is_write { &mut self.origins.copies_to } else { &mut self.origins.copies_from };
                    ends.extend(side.is_copy.then_some((site, node, slot)));
                }
            }
            Op::Address { base, offset }
                if !self.module.types.fields_of(self.module.types.decay(offset.source)).is_empty() =>
            {
                let array = self.memory_types.array_of(&mut self.module.types, offset.source);
                self.views.indexed_as.push((
                    site,
                    self.node(base),
                    self.graph.offsets(self.graph.address(base)),
                    array,
                ));
            }
            Op::Compare { predicate: Predicate::Eq | Predicate::Ne, left, right } if self.graph.has(left) => {
                let left = self.node(left);
                let right = self.node(right);
                self.origins.equates.extend([(site, left, right), (site, right, left)]);
            }
            Op::Cast { op: Cast::PtrToInt, value } => {
                let node = self.node(value);
                let is_narrow = self.module.types.store_size(self.module.ty(value)) < 8;
                self.origins.becomes_integer.push((node,));
                self.origins.packs.extend(is_narrow.then_some((site, node)));
            }
            Op::Cast { op: Cast::IntToPtr, value } => {
                casts.push((value, self.node(site)));
                self.origins.forges.extend(self.space(site).map(|space| (space,)));
            }
            Op::Cast { value, .. } if let Some(to) = self.space(site) => match self.space(value) {
                Some(from) => self.origins.converts.push((from, to)),
                None => self.origins.forges.push((to,)),
            },
            Op::BufferSize(pointer) => self.dereference(function, site, self.node(pointer)),
            Op::Call(call) => self.origins.calls.extend(self.module.as_function(call.callee).map(|it| (function, it))),
            Op::Spirv(spirv) => self.spirv(function, site, spirv),
            _ => {}
        }
    }

    /// A load, whose `value` is the `site`, or a store.
    fn access(&mut self, function: Function, site: Value, pointer: Value, value: Value, access: Access) {
        let node = self.node(pointer);
        let writes = value != site;
        let ty = self.module.ty(value);
        let is_resource = is_resource(&self.module.types, ty);
        let kept = if is_resource { self.memory_types.of(&mut self.module.types, ty) } else { ty };
        let offsets = self.graph.access_offsets(&self.module.types, pointer, kept, access.align);
        self.touch(function, site, node, offsets, kept, Use { writes, is_atomic: false, is_volatile: access.volatile });
        let size = self.module.types.store_size(kept);
        if is_resource {
            let moved = self.node(value);
            let space = self.space(value).filter(|_| !writes);
            let rows = if writes { &mut self.origins.stores } else { &mut self.origins.loads };
            match self.graph.is_refined {
                true => rows.extend(offsets.slots(size).map(|slot| (site, node, slot, moved))),
                false => rows.push((site, node, offsets.slot(size), moved)),
            }
            self.origins.loaded_in.extend(space.map(|space| (moved, space)));
            self.origins.packs.extend((writes && kept == Type::I32).then_some((site, moved)));
        } else if self.has_indirect_pointers && !self.module[value].is_constant {
            let rows = if writes { &mut self.origins.stores_integers } else { &mut self.origins.loads_integers };
            rows.push((node, offsets.extent(size)));
        }
    }

    /// No rule asks about this where all pointers are in plain sight of one entry point.
    fn dereference(&mut self, function: Function, site: Value, node: Node) {
        if self.has_indirect_pointers || self.interface.kernels.len() > 1 {
            self.origins.dereferences.push((site, function, node));
        }
    }

    fn touch(&mut self, function: Function, site: Value, node: Node, offsets: OffsetSet, ty: Type, how: Use) {
        self.dereference(function, site, node);
        self.views.access.push((site, function, node, offsets, ty, how));
        if !self.interface.local_arguments.is_empty() {
            self.views.accessed_as.push((site, node, offsets, self.memory_types.array_of(&mut self.module.types, ty)));
        }
    }

    fn spirv(&mut self, function: Function, site: Value, spirv: &Spirv<'_>) {
        if orders(self.module, spirv, MemorySemantics::UNIFORM_MEMORY) {
            self.views.synchronizes = vec![(true,)];
        }
        if orders(self.module, spirv, MemorySemantics::IMAGE_MEMORY) {
            self.views.synchronizes_images = vec![(true,)];
        }
        for &operand in spirv.operands {
            if let Operand::Pointer { pointer, pointee } = operand {
                let node = self.node(pointer);
                let offsets = self.graph.access_offsets(&self.module.types, pointer, pointee, u32::MAX);
                let writes = spirv.opcode != Opcode::Core(spirv::Op::AtomicLoad);
                self.touch(function, site, node, offsets, pointee, Use { writes, is_atomic: true, is_volatile: false });
                let slot = offsets.slot(self.module.types.store_size(pointee));
                self.origins.stores_integers.push((node, slot));
                self.origins.loads_integers.push((node, slot));
            }
        }
        self.module.op(site).for_each_operand(|operand| {
            if matches!(self.module.types[self.module.ty(operand)], TypeKind::Target { .. }) && self.graph.has(operand)
            {
                let node = self.graph.address(operand).node;
                let ty = self.module.ty(operand);
                self.dereference(function, site, node);
                if let Some(Handle::Image(image)) = self.module.types.handle(ty) {
                    self.views
                        .texels_as
                        .extend((image.sampled_type != Type::VOID).then_some((node, image.sampled_type)));
                    if image.sampled == 2 {
                        self.views.storage_image.push((node, image.dim == Dim::DimBuffer));
                        self.views.texel_access.extend(texel_accesses(spirv).iter().map(|&writes| (node, writes)));
                    }
                }
            }
        });
    }

    /// Follows each integer that becomes a pointer back to the pointers and the memory that it came from.
    fn trace_integers(&mut self, mut pending: Vec<(Value, Node)>) {
        let mut nodes = Map::<Value, Node>::default();
        while let Some((value, user)) = pending.pop() {
            if self.module[value].is_constant || self.module.types.scalar(self.module.ty(value)) == Type::BOOL {
                continue;
            }
            let is_new = !nodes.contains_key(&value);
            let node = *nodes.entry(value).or_insert_with(|| self.graph.add_integer(value));
            self.origins.edge.push((node, user));
            if matches!(self.module.op(self.graph.nodes[user].value), Op::Phi(_) | Op::Select { .. }) {
                self.origins.chooses.push((node, user));
            }
            match self.module.op(value) {
                _ if !is_new => {}
                Op::Cast { op: Cast::PtrToInt, value } => self.origins.edge.push((self.node(value), node)),
                Op::Load { pointer, .. } => {
                    let offsets = self.graph.offsets(self.graph.address(pointer));
                    let slot = offsets.slot(self.module.types.store_size(self.module.ty(value)));
                    self.origins.loads_address.push((self.node(pointer), slot, node));
                }
                Op::Param(_) | Op::Call(_) => self.origins.root.push((node, Origin::ANY)),
                op => op.for_each_operand(|operand| {
                    if self.graph.has(operand) {
                        self.origins.root.push((node, Origin::ANY))
                    } else {
                        pending.push((operand, node))
                    }
                }),
            }
        }
    }
}

/// For each access that the instruction makes to a storage image, whether it is a write.
fn texel_accesses(spirv: &Spirv<'_>) -> &'static [bool] {
    match (spirv.opcode, spirv.operands) {
        (_, [Operand::Texel { .. }, ..]) => &[false, true],
        (Opcode::Core(spirv::Op::ImageWrite), _) => &[true],
        (Opcode::Core(spirv::Op::ImageRead | spirv::Op::ImageSparseRead), _) => &[false],
        _ => &[],
    }
}

fn dedup<T: Ord>(rows: &mut Vec<T>) {
    rows.sort_unstable();
    rows.dedup();
}
