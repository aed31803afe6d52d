//! States what a module does with its resources, for the rules of origins and views.

mod anchors;
mod integers;
mod store_order;

use cranelift_entity::EntityRef;
use rspirv::spirv::{self, Decoration, Dim, MemorySemantics};

use self::integers::Terms;
use super::block::sides;
use super::graph::Graph;
use crate::backend::vulkan::abi::Interface;
use crate::backend::vulkan::initializers::{Leaf, for_each_leaf};
use crate::datalog::offsets::OffsetSet;
use crate::diagnostic::Result;
use crate::ir::Set;
use crate::ir::{
    Access, Cast, Flags, Function, Global, GlobalData, GlobalKind, Handle, Module, Op, Opcode, Operand, Place, Space,
    Spirv, Type, TypeKind, Value,
};
use crate::legalize::advice::Advice;
use crate::legalize::memory_types::{MemoryTypes, is_resource};
use crate::rules::legalize::node::{Node, Origin};
use crate::rules::vulkan::access::Use;
use crate::rules::vulkan::origin::{Comparison, Integer, Kind, OriginData, Source, Storage};
use crate::rules::vulkan::origins::Origins;
use crate::rules::vulkan::views::Views;

/// The address spaces that no target names count as one, which keeps tables small.
const OTHER_SPACES: Space = Space(Space::DEVICE.0 + 1);
/// No object has an address below this.
const PAGE: u64 = 4096;
/// A constant this near to 0 is a function's number or a sentinel, and no address.
fn is_near_null(number: i64) -> bool {
    number.unsigned_abs() < 1 << 26
}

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
    pointer_bits: u32,
    terms: Terms,
    /// The accesses that are stated. Unrolled code repeats a few, and no rule counts them.
    accesses: Set<(Function, Node, OffsetSet, Type, Use)>,
    /// The edges among integers that are addresses.
    merges: Vec<(Node, Node)>,
    comparisons: Vec<(Value, Node, Node, Comparison)>,
}

pub fn extract<'a, 'v>(
    module: &mut Module<'a>,
    graph: &mut Graph<'a>,
    memory_types: &mut MemoryTypes,
    interface: &Interface,
    advice: &Advice,
) -> Result<(Box<Origins>, Box<Views<'v>>)> {
    // With their indices, the programs are too large to move about.
    let (mut origins, mut views) = <(Box<Origins>, Box<Views<'v>>)>::default();
    let has_indirect_pointers = graph.has_indirect_pointers();
    views.access.reserve(64);
    let mut entry_points = module.definitions();
    entry_points.retain(|&function| module[function].entry_point.is_some());
    Extractor {
        pointer_bits: module.types.layout.pointer(Space::GLOBAL).bits,
        terms: Terms::default(),
        accesses: Set::default(),
        merges: Vec::new(),
        comparisons: Vec::new(),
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
            if self.graph.is_refined {
                self.order_stores(function);
            }
        }
        if !self.origins.becomes_integer.is_empty() {
            self.follow_addresses();
        }
        self.trace_integers(&casts);
        self.state_comparisons();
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
        self.origins.kernel = self.interface.kernels.iter().map(|kernel| (kernel.function,)).collect();
        if self.has_indirect_pointers {
            // Only OpenCL's numbering makes space 0 private, and `constant` memory is global memory there.
            let triple = self.module.source.triple.as_str();
            let is_opencl = triple.starts_with("spir") && !triple.contains("vulkan");
            self.origins.flat.push((Space::GENERIC,));
            self.origins.flat.extend((!is_opencl).then_some((Space::FUNCTION,)));
            self.origins.converts.extend([(Space::GLOBAL, Space::CONSTANT), (Space::CONSTANT, Space::GLOBAL)]);
            self.origins.starts_in.push((Origin::DEVICE, Space::GLOBAL));
            // SYCL's spaces 5 and 6 are global memory, where other targets have private memory.
            let own = if is_opencl { [Space(5), Space(6)] } else { [Space::FUNCTION, Space::FUNCTION] };
            let named = [Space::GLOBAL, Space::CONSTANT, Space::GENERIC].into_iter().chain(own);
            let spaces = named.chain(self.interface.buffer_spaces.iter().map(|&space| space.min(OTHER_SPACES)));
            self.origins.reaches_device = spaces.map(|space| (space,)).collect();
        }
        self.advice(advice);
        if self.origins.loads.is_empty() && self.origins.loads_address.is_empty() {
            // Nothing reads a pointer from memory.
            (self.origins.stores_integers, self.origins.starts_in) = Default::default();
        }
        if self.origins.stores.is_empty() && self.origins.initially_holds.is_empty() {
            self.origins.loads_integers = Vec::new();
        }
        // Each of these repeats for every cast or use, and joins with all the others.
        dedup(&mut self.origins.converts);
        dedup(&mut self.origins.forges);
        dedup(&mut self.origins.reaches_device);
        dedup(&mut self.origins.starts_in);
        Ok(())
    }

    /// Two pointers that come from one node have one origin at run time.
    fn state_comparisons(&mut self) {
        self.origins.edge.extend(&self.merges);
        self.comparisons.retain(|&(_, left, right, _)| left != right);
        if self.comparisons.is_empty() {
            return;
        }
        // A merge of an address and a number has an arm that no edge shows.
        let numbers = self.origins.root.iter().map(|&(node, _)| (Node::NULL, node));
        let anchors = anchors::anchors(self.module, self.graph, &Vec::from_iter(numbers.chain(self.merges.drain(..))));
        for &(site, left, right, how) in &self.comparisons {
            if anchors[left].is_none() || anchors[left] != anchors[right] {
                self.origins.compares.extend([(site, left, right, how), (site, right, left, how)]);
            }
        }
    }

    fn integer(&self, number: Value, pointer: Value) -> Integer {
        let is_alignment = self.module.as_bits(number).is_some_and(|bits| bits.is_power_of_two() && bits < PAGE);
        match self.module.as_signed(number).is_some_and(is_near_null) || self.module.is_undefined(number) {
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
            Source::Device => Kind::Device,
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
            None => {
                self.origins.own_global.push((origin, space, storage(data)));
                self.origins.variable_size.push((origin, self.module.types.size(data.content)));
            }
        }
        self.origins.owner.extend(self.interface.owners.get(&global).map(|&kernel| (origin, kernel)));

        let mut addresses = Vec::new();
        for_each_leaf(self.module, global, &mut |offset, leaf| {
            if let Leaf::Scalar(scalar, ty) = leaf {
                addresses.extend(scalar.base.map(|base| (offset, base, ty)));
                if scalar.base.is_none() && self.module.types.is_pointer(ty) && !is_near_null(scalar.bits as i64) {
                    self.origins.initially_holds.push((origin, OffsetSet::START.plus(offset).slot(8), Origin::HOST));
                }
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
        if let Some(buffer) = self.interface.buffers.get(&global) {
            self.origins.buffer_argument.push((origin, self.interface.owners[&global]));
            self.origins.nonnull.extend(buffer.promises.is_nonnull.then_some((origin,)));
            self.origins.noalias.extend(buffer.promises.is_unaliased.then_some((origin,)));
            self.origins.aligned.push((origin, buffer.promises.align));
        }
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
    fn instruction(&mut self, function: Function, site: Value, casts: &mut Vec<(Value, Value)>) {
        match self.module.op(site) {
            Op::Load { pointer, access } => self.access(function, site, pointer, site, access),
            Op::Store { pointer, value, access } => self.access(function, site, pointer, value, access),
            op @ (Op::Copy(_) | Op::Fill { .. }) => {
                let sides = sides(self.module, self.graph, op);
                if let (Op::Copy(copy), [Some((_, side)), _]) = (op, sides)
                    && copy.may_overlap
                    && side.is_loop()
                {
                    self.comparisons.push((site, self.node(copy.to), self.node(copy.from), Comparison::Overlap));
                }
                for (pointer, side) in sides.into_iter().flatten() {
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
            Op::Compare { left, right, .. } if self.graph.has(left) => {
                self.comparisons.push((site, self.node(left), self.node(right), Comparison::Test));
            }
            Op::Cast { op: Cast::PtrToInt, value } => {
                let node = self.node(value);
                let is_narrow = self.module.types.store_size(self.module.ty(value)) < 8;
                self.origins.becomes_integer.push((node,));
                self.origins.packs.extend(is_narrow.then_some((site, node)));
            }
            Op::Cast { op: Cast::IntToPtr, .. } if self.module[site].flags.contains(Flags::EXACT) => {}
            Op::Cast { op: Cast::IntToPtr, value } => {
                casts.push((site, value));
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
            let words = if writes { &mut self.origins.packs } else { &mut self.origins.unpacks };
            words.extend((kept == Type::I32).then_some((site, moved)));
        } else if !writes || self.has_indirect_pointers && self.may_be_address(value) {
            let is_number = self.is_number(site, pointer, ty);
            let mut add = |slot| match writes {
                true => self.origins.stores_integers.push((node, slot, is_number)),
                false => self.origins.loads_integers.push((site, node, slot, is_number)),
            };
            if self.graph.is_refined { offsets.extents(size).for_each(add) } else { add(offsets.extent(size)) }
        }
    }

    fn may_be_address(&self, value: Value) -> bool {
        !self.module[value].is_constant
            || self.module.ty(value) == Type::I64 && !self.module.as_signed(value).is_none_or(is_near_null)
    }

    /// Whether the input says that access `site` is to a number: by its alias tag, or by indexing an array of `ty`.
    fn is_number(&self, site: Value, pointer: Value, ty: Type) -> bool {
        let types = &self.module.types;
        self.module[site].flags.contains(Flags::NUMBER)
            || matches!(self.module.op(pointer), Op::Address { offset, .. }
                if offset.target == ty && types.is_aggregate(offset.source) && !offset.terms.is_empty())
    }

    /// No rule asks about this where all pointers are in plain sight of one entry point.
    fn dereference(&mut self, function: Function, site: Value, node: Node) {
        if self.has_indirect_pointers || self.interface.kernels.len() > 1 {
            self.origins.dereferences.push((site, function, node));
        }
    }

    fn touch(&mut self, function: Function, site: Value, node: Node, offsets: OffsetSet, ty: Type, how: Use) {
        self.dereference(function, site, node);
        if self.accesses.insert((function, node, offsets, ty, how)) {
            self.views.access.push((site, function, node, offsets, ty, how));
        }
        if !self.interface.local_arguments.is_empty() {
            self.views.accessed_as.push((site, node, offsets, self.memory_types.array_of(&mut self.module.types, ty)));
        }
    }

    fn spirv(&mut self, function: Function, site: Value, spirv: &Spirv<'_>) {
        if orders(self.module, spirv, MemorySemantics::UNIFORM_MEMORY) {
            self.views.synchronizes_in.push((function,));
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
                self.origins.stores_integers.push((node, slot, false));
                self.origins.loads_integers.push((site, node, slot, false));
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
