//! Runs the rules of origins and views, and keeps their results in tables for the rewrite.

use cranelift_entity::{EntityRef, SecondaryMap};
use rspirv::spirv::{Decoration, Scope};

use super::graph::Graph;
use super::merge::{self, Group};
use super::path_compression::CompressedPaths;
use super::refine::refine;
use super::refusal::refuse;
use super::tags::Tags;
use super::{explain_addresses, facts};
use crate::backend::vulkan::abi::Interface;
use crate::config::options::Feature;
use crate::config::profile::Profile;
use crate::datalog::offsets::OffsetSet;
use crate::datalog::provenance::W;
use crate::diagnostic::Result;
use crate::ir::Types;
use crate::ir::flow::Lists;
use crate::ir::{Function, Global, Map, Module, Set, Space, Type, Value};
use crate::legalize::advice::Advice;
use crate::legalize::memory_types::MemoryTypes;
use crate::rules::legalize::node::{Node, Origin};
use crate::rules::legalize::proof::Fact;
use crate::rules::vulkan::layout::{MemoryLayout, Row, View, Widths};
use crate::rules::vulkan::origin::{Home, Kind};
use crate::rules::vulkan::origins::Origins;
use crate::rules::vulkan::views::MOST_DATA;

pub struct Plan<'a> {
    pub graph: Graph<'a>,
    pub memory_types: MemoryTypes,
    pub widths: Widths,
    /// By node, the origins that can be accessed.
    pub real_origins: Lists<Origin>,
    pub tagged: Set<Node>,
    wide: Set<Node>,
    pub tags: Tags,
    pub kinds: SecondaryMap<Origin, Kind>,
    pub homes: SecondaryMap<Origin, Option<Home>>,
    pub views: SecondaryMap<Origin, Option<View>>,
    /// The variables that cannot be flat.
    pub rows: Map<Origin, Row>,
    /// By origin and array, a user's rule that has voted for that view.
    pub advised: Map<(Origin, Type), W>,
    /// The accesses that fit a view's array, as in the rules.
    pub fits: Set<(Type, OffsetSet, Type, bool)>,
    pub atomic_stores: Map<Origin, Scope>,
    /// Each conclusion with a premise and a rule, if `explain` has asked.
    pub proofs: Vec<(Fact, Fact, W)>,
    pub texel_types: Map<Origin, Type>,
    pub decorations: Lists<Decoration>,
    /// The copies and fills that are one load and one store.
    pub moves_whole: Map<Value, Type>,
    /// Each function with each kernel that it may run in. Empty if there is only one.
    pub runs_in: Set<(Function, Function)>,
}

impl Plan<'_> {
    /// Whether `node` may be a device address.
    #[inline]
    pub fn is_wide(&self, node: Node) -> bool {
        !self.wide.is_empty() && self.wide.contains(&node)
    }

    pub fn is_decorated(&self, origin: Origin, decoration: Decoration) -> bool {
        self.decorations[origin.index()].contains(&decoration)
    }
}

pub enum Outcome<'a> {
    Ready(Box<Plan<'a>>),
    /// These buffers and variables must be passed by address.
    ByAddress(Vec<Global>),
    /// These variables must become one first.
    Merge(Vec<Group>),
    /// Each kernel needs its own copy of these functions first.
    Specialize(Set<Function>),
}

pub fn plan<'a>(
    module: &mut Module<'a>,
    interface: &Interface,
    advice: &Advice,
    profile: &Profile<'_>,
) -> Result<Outcome<'a>> {
    let mut graph = Graph::new(module, None, profile)?;
    let mut memory_types = MemoryTypes::default();
    let mut state = |module: &mut Module<'a>, graph: &mut Graph<'a>| {
        let (mut origins, views) = facts::extract(module, graph, &mut memory_types, interface, advice)?;
        let compressed = CompressedPaths::new(module, graph);
        origins.edge.extend(compressed.edges);
        origins.passed_by = compressed.passed;
        state_options(module, &mut origins, profile);
        origins.because.is_on = profile.question.is_some();
        Ok((origins, views))
    };
    let (mut origins, mut views) = state(module, &mut graph)?;
    let groups = merge::choose(module, &graph, &origins, &views, profile)?;
    if !groups.is_empty() {
        return Ok(Outcome::Merge(groups));
    }
    origins.run();
    let has_addresses = graph.roots.iter().any(|root| root.1 == Origin::DEVICE);
    let is_costly =
        !origins.illegal.is_empty() || !origins.by_address.is_empty() || !origins.wide.is_empty() && !has_addresses;
    if is_costly
        && !origins.loads.is_empty()
        && let Some(closer) = refine(module, profile, |module, graph| state(module, graph).map(|facts| facts.0))?
    {
        origins = closer;
    }
    profile.tables.inspect(|tables| graph.name_ids(tables));
    profile.report(module, &*origins);
    if !origins.specialize.is_empty() {
        return Ok(Outcome::Specialize(origins.specialize.iter().map(|row| row.0).collect()));
    }
    if let Some(&(site, why)) = origins.illegal.iter().min_by_key(|row| (module[row.0].place, row.0)) {
        let lacks_addresses = !interface.kernels.is_empty() && !profile.has(Feature::DeviceAddress);
        return Err(refuse(module, &graph, site, why, lacks_addresses));
    }
    if !origins.by_address.is_empty() {
        profile.question.inspect(|question| explain_addresses::answer(question, module, &graph, &origins));
        return Ok(Outcome::ByAddress(
            origins.by_address.iter().filter_map(|row| graph.origins[row.0].global()).collect(),
        ));
    }

    origins.real_origin.sort_unstable();
    let real_origins =
        Lists::group(graph.nodes.len(), origins.real_origin.iter().map(|&(node, it)| (node.index(), it)));
    views.real_origin = origins.real_origin;
    views.kind = origins.kind;
    if !origins.wide.is_empty() || !views.synchronizes_in.is_empty() {
        views.runs_in.clone_from(&origins.runs_in);
    }
    views.constant_buffers.extend(interface.most_constant_buffers(module, profile).map(|count| (count,)));
    let widths = widths(&module.types, profile);
    views.layout = vec![(MemoryLayout::new(&module.types, widths),)];
    views.because.is_on = profile.question.is_some();
    views.run();
    profile.report(module, &*views);
    let kinds: SecondaryMap<Origin, Kind> = views.kind.iter().copied().collect();
    views.decorated.sort_unstable();

    let encoded = origins.encoded.iter().map(|row| row.0).collect();
    let is_exposed = origins.exposed.iter().any(|row| kinds[row.0].is_real());
    let meets_addresses = !origins.wide.is_empty() || is_exposed && !origins.stores_addresses.is_empty();
    Ok(Outcome::Ready(Box::new(Plan {
        tags: Tags::new(module, &graph, &kinds, &encoded, meets_addresses)?,
        wide: origins.wide.iter().map(|row| row.0).collect(),
        kinds,
        rows: views.folded.iter().copied().collect(),
        advised: views.advised.iter().map(|&(origin, ty, why)| ((origin, ty), why)).collect(),
        tagged: origins.tagged.iter().map(|row| row.0).collect(),
        homes: views.home.iter().map(|&(origin, home)| (origin, Some(home))).collect(),
        views: views.view.iter().map(|&(origin, view)| (origin, Some(view))).collect(),
        decorations: Lists::group(
            graph.origins.len(),
            views.decorated.iter().map(|&(origin, it)| (origin.index(), it)),
        ),
        fits: views.fits.iter().copied().collect(),
        atomic_stores: views.atomic_stores.iter().copied().collect(),
        proofs: [&origins.because[..], &views.because[..]].concat(),
        texel_types: views.texel_type.iter().copied().collect(),
        moves_whole: views.moves_whole.iter().copied().collect(),
        runs_in: origins.runs_in.into_iter().filter(|_| interface.kernels.len() > 1).collect(),
        graph,
        memory_types,
        widths,
        real_origins,
    })))
}

fn state_options(module: &Module<'_>, origins: &mut Origins, profile: &Profile<'_>) {
    let row = |holds: bool| Vec::from_iter(holds.then_some((true,)));
    let options = &profile.options.vulkan;
    let has_addresses = !origins.has_kernels.is_empty() && profile.has(Feature::DeviceAddress);
    origins.passes_addresses = row(has_addresses);
    origins.stores_addresses = row(has_addresses && module.types.layout.pointer(Space::GLOBAL).bits == 64);
    origins.assumes_distinct = row(options.assume_distinct_buffers);
    // No variable is aligned to more than it has bytes, as a rule, so twice their sum leaves room.
    let data = || origins.variable_size.iter().fold(0, |sum, row| row.1.saturating_mul(2).saturating_add(sum));
    origins.wants_data_by_address = row(options.buffers_by_address && data() <= MOST_DATA);
}

fn widths(types: &Types<'_>, profile: &Profile<'_>) -> Widths {
    // DXIL's minimum precision pads narrow integers to a word, so no array of them covers its bytes.
    let has = |&&(feature, ty): &&(Feature, Type)| profile.has(feature) && types.size(ty) == types.store_size(ty);
    let mask = |optional: &[(Feature, Type)]| optional.iter().filter(has).map(|it| types.size(it.1)).sum::<u64>();
    Widths {
        is_words: !profile.target.has_views,
        computed: 4 | mask(&[(Feature::Int8, Type::I8), (Feature::Int16, Type::I16), (Feature::Int64, Type::I64)]),
        in_buffers: 4 | 8 | mask(&[(Feature::Storage8, Type::I8), (Feature::Storage16, Type::I16)]),
    }
}
