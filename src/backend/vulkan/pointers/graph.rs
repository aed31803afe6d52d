//! Reduces every resource to a node and an offset, and finds what the offsets of each node have in common.
//!
//! Chains of offsets and casts collapse, so the rules see only where resources start, meet and cross calls.

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap};
use smallvec::SmallVec;

use super::affine::{Sum, may_wrap};
use crate::config::profile::Profile;
use crate::datalog::offsets::OffsetSet;
use crate::datalog::offsets::Shift;
use crate::datalog::tables::Tables;
use crate::diagnostic::{Code, Fault, Result, SUBJECT};
use crate::ir::{Cast, Flags, Function, Global, Map, Module, Name, Op, Place, Space, Type, Types, Value};
use crate::legalize::memory_types::is_resource;
use crate::rules::legalize::node::{Node, Origin};
use crate::rules::vulkan::known_offsets::KnownOffsets;
use crate::rules::vulkan::origin::{OriginData, Source};

/// An address with more terms becomes a node, so that a chain of offsets is not copied at each link.
const MOST_TERMS: usize = 4;
/// The bytes of the largest load or store, which may become one for each of them.
const MOST_ACCESSED: u64 = 1 << 18;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address<'a> {
    pub node: Node,
    pub shift: Shift<'a>,
}

impl Address<'_> {
    fn of(node: Node) -> Self {
        Self { node, shift: Shift::default() }
    }
}

/// A node's offset is always `residue` plus a multiple of `stride`. Only the multiple is kept at run time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Grid {
    pub residue: i32,
    pub stride: u32,
}

/// The offsets that each load of a pointer is taken to give. One without an entry has none yet.
pub type LoadedOffsets = Map<Value, OffsetSet>;

#[derive(Clone, Copy, Debug)]
pub struct NodeData {
    pub value: Value,
    /// `None` for as long as only undefined resources are known to reach it.
    offsets: Option<OffsetSet>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct AddressId(u32);
cranelift_entity::entity_impl!(AddressId);

#[derive(Default)]
pub struct Graph<'a> {
    pub nodes: PrimaryMap<Node, NodeData>,
    pub origins: PrimaryMap<Origin, OriginData>,
    pub roots: Vec<(Node, Origin)>,
    /// Each address that flows into a node.
    pub edges: Vec<(Address<'a>, Node)>,
    /// The addresses that are nodes only because of their many terms.
    pub long_addresses: Map<Node, Address<'a>>,
    /// By `inttoptr` of 32 bits, the pointer whose address it takes, with an offset.
    pub narrow_sources: Map<Value, Value>,
    pub results: SecondaryMap<Function, PackedOption<Node>>,
    pub global_origins: SecondaryMap<Global, PackedOption<Origin>>,
    /// Such a graph is only for finding origins: its offsets are ranges, and leave out that of null.
    pub is_refined: bool,
    loads: Vec<(Node, Value)>,
    addresses: PrimaryMap<AddressId, Address<'a>>,
    of_value: SecondaryMap<Value, PackedOption<AddressId>>,
}

impl<'a> Graph<'a> {
    /// Without `loaded`, a pointer that comes from memory may have any offset.
    pub fn new(module: &Module<'a>, loaded: Option<&LoadedOffsets>, profile: &Profile<'_>) -> Result<Self> {
        let nodes = PrimaryMap::with_capacity(32);
        let origins = PrimaryMap::with_capacity(16);
        let addresses = PrimaryMap::with_capacity(64);
        let roots = Vec::with_capacity(32);
        let mut graph = Self { nodes, origins, addresses, roots, is_refined: loaded.is_some(), ..Self::default() };
        graph.of_value.resize(module.values.len());
        let nowhere = Place::NOWHERE.0;
        for source in [Source::Null, Source::Number, Source::Number, Source::Device] {
            graph.add_origin(source, nowhere);
        }
        graph.nodes.push(NodeData { value: nowhere, offsets: None });
        graph.nodes.push(NodeData { value: nowhere, offsets: None });
        graph.roots.push((Node::NULL, Origin::NULL));
        let functions = module.definitions();
        for &function in &functions {
            for &param in module[function].params.iter().filter(|&&param| is_resource(&module.types, module.ty(param)))
            {
                graph.add_node(param);
            }
            if is_resource(&module.types, module.types.signature(module[function].signature).0) {
                graph.results[function] =
                    graph.nodes.push(NodeData { value: module[function].address, offsets: None }).into();
            }
        }
        let mut merges = Vec::new();
        for &function in &functions {
            module.insts(function).try_for_each(|inst| graph.visit(module, function, inst, &mut merges))?;
        }
        for (value, node) in merges {
            graph.edges.push((graph.address(value), node));
        }
        graph.find_offsets(module, loaded, profile);
        Ok(graph)
    }

    /// Whether `value` is a resource that this graph knows.
    pub fn has(&self, value: Value) -> bool {
        self.of_value[value].is_some()
    }

    pub fn address(&self, value: Value) -> Address<'a> {
        self.of_value[value].expand().map_or(Address::of(Node::UNDEFINED), |id| self.addresses[id])
    }

    /// The node that `value` is, if it is not merely an offset from one.
    pub fn own_node(&self, value: Value) -> Option<Node> {
        let node = self.addresses[self.of_value[value].expand()?].node;
        (self.nodes[node].value == value).then_some(node)
    }

    /// The nodes that the input's `value` has become. Splitting and inlining copy a value, and each copy keeps its place.
    pub fn nodes_of(&self, module: &Module<'_>, subject: Value) -> Vec<Node> {
        if !module.values.is_valid(subject) {
            return Vec::new();
        }
        let is_copy = |&value: &Value| value == subject || module[value].place == Place(subject);
        let copies = module.values.keys().filter(is_copy).chain([module.resolve(subject)]);
        let mut nodes = Vec::from_iter(copies.filter(|&it| self.has(it)).map(|it| self.address(it).node));
        nodes.sort_unstable();
        nodes.dedup();
        nodes
    }

    pub fn grid(&self, node: Node) -> Grid {
        let offsets = self.nodes[node].offsets.unwrap_or_default();
        Grid { residue: offsets.bytes, stride: offsets.period() }
    }

    /// Whether anything but undefined resources is known to reach `node`.
    pub fn is_reached(&self, node: Node) -> bool {
        self.nodes[node].offsets.is_some()
    }

    /// Whether some pointer comes from memory or from an integer.
    pub fn has_indirect_pointers(&self) -> bool {
        let mut others = self.origins.values().skip(Origin::DEVICE.index() + 1);
        !self.loads.is_empty() || others.any(|data| data.source == Source::Number)
    }

    pub fn offsets(&self, address: Address<'_>) -> OffsetSet {
        self.nodes[address.node].offsets.unwrap_or_default().shifted(address.shift)
    }

    /// Where an access of a `ty` goes, given what its alignment promises.
    pub fn access_offsets(&self, types: &Types<'_>, pointer: Value, ty: Type, align: u32) -> OffsetSet {
        let (number, size) = if types.is_aggregate(ty) {
            (4, 4)
        } else {
            (types.store_size(types.scalar(ty)), types.store_size(ty).next_power_of_two())
        };
        self.offsets(self.address(pointer)).realigned(number, size.min(align.into()))
    }

    /// A node for an integer on its way to becoming a pointer.
    pub fn add_integer(&mut self, value: Value) -> Node {
        self.nodes.push(NodeData { value, offsets: Some(OffsetSet::ANYWHERE) })
    }

    fn add_node(&mut self, value: Value) -> Node {
        let node = self.nodes.push(NodeData { value, offsets: None });
        self.set(value, Address::of(node));
        node
    }

    fn set(&mut self, value: Value, address: Address<'a>) {
        self.of_value[value] = self.addresses.push(address).into();
    }

    fn add_root(&mut self, value: Value, origin: Origin) {
        let node = self.add_node(value);
        self.roots.push((node, origin));
    }

    fn add_origin(&mut self, source: Source, value: Value) -> Origin {
        self.origins.push(OriginData { source, value })
    }

    pub fn global_origin(&mut self, module: &Module<'a>, global: Global, user: Place) -> Result<Origin> {
        if let Some(origin) = self.global_origins[global].expand() {
            return Ok(origin);
        }
        let data = &module[global];
        let space = module.types.space(module.ty(data.address));
        let needs_definition =
            data.binding.is_none() && !matches!(space, Some(Space::WORKGROUP | Space::PUSH_CONSTANT));
        if needs_definition && data.initializer.is_none() {
            return Err(undefined(data.symbol.name, user));
        }
        if space == Some(Space::PUSH_CONSTANT) && data.initializer.is_some() {
            let message = format!("`@{}` has an initializer, but the host sets push constants", data.symbol.name);
            return Err(Fault::new(Code::UnsupportedType, message).at(user).help("declare it `external`"));
        }
        let origin = self.add_origin(Source::Global(global), data.address);
        self.global_origins[global] = origin.into();
        Ok(origin)
    }

    #[cold]
    fn constant(&mut self, module: &Module<'a>, value: Value, user: Place) -> Result<()> {
        match module.op(value) {
            Op::Global(global) => {
                let origin = self.global_origin(module, global, user)?;
                self.add_root(value, origin);
            }
            Op::Sampler(_) => {
                let origin = self.add_origin(Source::Sampler, value);
                self.add_root(value, origin);
            }
            op => self.set(value, Address::of(if op == Op::Zero { Node::NULL } else { Node::UNDEFINED })),
        }
        Ok(())
    }

    fn visit(
        &mut self,
        module: &Module<'a>,
        function: Function,
        inst: Value,
        merges: &mut Vec<(Value, Node)>,
    ) -> Result<()> {
        let data = &module[inst];
        if matches!(data.op, Op::Binary { .. }) {
            return Ok(());
        }
        let mut outcome = Ok(());
        data.op.for_each_operand(|operand| {
            let is_new =
                module[operand].is_constant && is_resource(&module.types, module.ty(operand)) && !self.has(operand);
            if is_new && module.as_function(operand).is_none() && outcome.is_ok() {
                outcome = self.constant(module, operand, data.place);
            }
        });
        outcome?;
        match data.op {
            Op::Load { .. } if module.types.size(data.ty) > MOST_ACCESSED => return Err(too_large(data.place)),
            Op::Store { value, .. } if module.types.size(module.ty(value)) > MOST_ACCESSED => {
                return Err(too_large(data.place));
            }
            Op::Return(Some(value)) => merges.extend(self.results[function].expand().map(|node| (value, node))),
            Op::Call(call) => {
                let callee = match module.as_function(call.callee) {
                    Some(callee) if !module[callee].blocks.is_empty() => callee,
                    other => {
                        return Err(undefined(other.map(|it| module[it].symbol.name).unwrap_or_default(), data.place));
                    }
                };
                let pairs = call.args.iter().zip(module[callee].params);
                merges.extend(pairs.filter_map(|(&arg, &param)| Some((arg, self.own_node(param)?))));
                if let Some(result) = self.results[callee].expand() {
                    let node = self.add_node(inst);
                    self.edges.push((Address::of(result), node));
                }
            }
            _ if !is_resource(&module.types, data.ty) => {}
            Op::Alloca { count: None, .. } => {
                let origin = self.add_origin(Source::Local(function), inst);
                self.add_root(inst, origin);
            }
            Op::Descriptor { global, .. } => {
                let origin = self.global_origin(module, global, data.place)?;
                self.add_root(inst, origin);
            }
            Op::Address { base, offset } => {
                let Address { node, shift: start } = self.address(base);
                let wraps = start.wraps || may_wrap(module, inst, offset);
                let mut sum = Sum { bytes: start.bytes, terms: SmallVec::new(), wraps };
                sum.add_bytes(offset.bytes);
                let mut terms = start.terms;
                if !offset.terms.is_empty() {
                    sum.terms.extend_from_slice(terms);
                    offset.terms.iter().for_each(|term| sum.add(module, term.index, term.scale));
                    terms = module.arena.alloc_slice_copy(&sum.terms);
                }
                let address = Address { node, shift: Shift { bytes: sum.bytes, terms, wraps: sum.wraps } };
                if terms.len() > MOST_TERMS {
                    let node = self.add_node(inst);
                    self.edges.push((address, node));
                    self.long_addresses.insert(node, address);
                } else {
                    self.set(inst, address);
                }
            }
            Op::Cast { op: Cast::IntToPtr, .. } if data.flags.contains(Flags::EXACT) => {
                self.add_root(inst, Origin::DEVICE)
            }
            Op::Cast { op: Cast::IntToPtr, .. } => {
                let origin = self.add_origin(Source::Number, inst);
                self.add_root(inst, origin);
            }
            Op::Cast { value, .. } | Op::Freeze(value) => self.set(inst, self.address(value)),
            Op::Load { .. } => {
                let node = self.add_node(inst);
                self.loads.push((node, inst));
            }
            Op::Select { then, otherwise, .. } => {
                let node = self.add_node(inst);
                merges.extend([(then, node), (otherwise, node)]);
            }
            Op::Phi(arms) => {
                let node = self.add_node(inst);
                merges.extend(arms.iter().map(|arm| (arm.1, node)));
            }
            _ => {
                let message = format!("{SUBJECT} is a resource that no variable or binding stands behind");
                return Err(Fault::new(Code::UnsupportedInstruction, message).at(data.place));
            }
        }
        Ok(())
    }

    fn find_offsets(&mut self, module: &Module<'a>, loaded: Option<&LoadedOffsets>, profile: &Profile<'_>) {
        let mut rules = KnownOffsets::default();
        for &(node, origin) in &self.roots {
            let is_number = matches!(self.origins[origin].source, Source::Number | Source::Device);
            if is_number { &mut rules.from_integer } else { &mut rules.at_start }.push((node,));
        }
        rules.from_memory.extend(self.loads.iter().map(|&(node, _)| (node,)));
        rules.shifts.extend(self.edges.iter().map(|&(from, to)| (from.node, to, from.shift)));
        if let Some(loaded) = loaded {
            rules.is_refined.push((true,));
            rules.stored_with.extend(self.loads.iter().filter_map(|&(node, load)| Some((node, *loaded.get(&load)?))));
        }
        rules.run();
        profile.tables.inspect(|tables| self.name_ids(tables));
        profile.report(module, &rules);
        rules.has_offsets.iter().for_each(|&(node, offsets)| self.nodes[node].offsets = Some(offsets));
    }

    /// Has `--emit facts` show nodes and origins as the values that they are.
    #[cold]
    pub fn name_ids(&self, tables: &Tables) {
        let name = |value: Value, word: Option<&&str>| match word {
            Some(word) => word.to_string(),
            None => format!("{value:?}"),
        };
        for (node, data) in &self.nodes {
            tables.alias(node, name(data.value, ["null", "undefined"].get(node.index())));
        }
        for (origin, data) in &self.origins {
            tables.alias(origin, name(data.value, ["null", "any", "host", "device"].get(origin.index())));
        }
    }
}

fn undefined(name: Name<'_>, place: Place) -> Fault {
    Fault::new(Code::UndefinedSymbol, format!("`@{name}` is declared and never defined, and Vulkan links nothing"))
        .at(place)
}

fn too_large(place: Place) -> Fault {
    let message = format!("one load or store moves more than the limit of {MOST_ACCESSED} bytes");
    Fault::new(Code::Limit, message).at(place).help("move them with `llvm.memcpy` or `llvm.memset`")
}
