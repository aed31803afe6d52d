//! Runs the rules of origins and views, and keeps their results in tables for the rewrite.

use cranelift_entity::{EntityRef, SecondaryMap};
use rspirv::spirv::{Decoration, Scope};

use super::facts;
use super::graph::Graph;
use super::merge::{self, Group};
use super::path_compression::CompressedPaths;
use super::refine::refine;
use super::refusal::{Assumption, refuse};
use super::tags::Tags;
use crate::backend::vulkan::abi::Interface;
use crate::config::options::Feature;
use crate::config::profile::Profile;
use crate::datalog::offsets::OffsetSet;
use crate::datalog::provenance::W;
use crate::diagnostic::{Fault, Result};
use crate::ir::Types;
use crate::ir::flow::Lists;
use crate::ir::{Function, Map, Module, Set, Type, Value};
use crate::legalize::advice::Advice;
use crate::legalize::memory_types::MemoryTypes;
use crate::rules::legalize::node::{Node, Origin};
use crate::rules::legalize::proof::Fact;
use crate::rules::vulkan::layout::{MemoryLayout, Row, View, Widths};
use crate::rules::vulkan::origin::{Home, Kind};

pub struct Plan<'a> {
    pub graph: Graph<'a>,
    pub memory_types: MemoryTypes,
    pub widths: Widths,
    /// By node, the origins that can be accessed.
    pub real_origins: Lists<Origin>,
    pub tagged: Set<Node>,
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
    pub warnings: Vec<Fault>,
}

impl Plan<'_> {
    /// Frees the rest, for the later stages to use.
    pub fn into_warnings(self) -> Vec<Fault> {
        self.warnings
    }
}

pub enum Outcome<'a> {
    Ready(Box<Plan<'a>>),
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
        origins.passed_by.extend(compressed.passed.into_iter().map(|node| (node,)));
        origins.because.is_on = profile.question.is_some();
        Ok((origins, views))
    };
    let (mut origins, mut views) = state(module, &mut graph)?;
    let groups = merge::choose(module, &graph, &origins, &views, profile)?;
    if !groups.is_empty() {
        return Ok(Outcome::Merge(groups));
    }
    origins.run();
    if !origins.illegal.is_empty()
        && !origins.loads.is_empty()
        && let Some(closer) = refine(module, profile, |module, graph| state(module, graph).map(|facts| facts.0))?
    {
        origins = closer;
    }
    profile.tables.inspect(|tables| graph.name_ids(tables));
    profile.report(module, &origins);
    if !origins.specialize.is_empty() {
        return Ok(Outcome::Specialize(origins.specialize.iter().map(|row| row.0).collect()));
    }
    if let Some(&(site, why)) = origins.illegal.iter().min_by_key(|row| (module[row.0].place, row.0)) {
        return Err(refuse(module, &graph, site, why));
    }
    let distinct = origins.assumes_distinct.iter().map(|row| (module[row.0].place, Assumption::Distinct));
    let own = origins.assumes_own.iter().map(|row| (module[row.0].place, Assumption::Own));
    let mut assumed: Vec<_> = distinct.chain(own).collect();
    assumed.sort_unstable();
    assumed.dedup();

    origins.real_origin.sort_unstable();
    let real_origins =
        Lists::group(graph.nodes.len(), origins.real_origin.iter().map(|&(node, it)| (node.index(), it)));
    views.real_origin = origins.real_origin;
    views.kind = origins.kind;
    let widths = widths(&module.types, profile);
    views.layout = vec![(MemoryLayout::new(&module.types, widths),)];
    views.because.is_on = profile.question.is_some();
    views.run();
    profile.report(module, &views);
    let kinds = views.kind.iter().copied().collect();
    views.decorated.sort_unstable();

    Ok(Outcome::Ready(Box::new(Plan {
        tags: Tags::new(module, &graph, &kinds, &origins.encoded.iter().map(|row| row.0).collect())?,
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
        runs_in: origins.runs_in.into_iter().collect(),
        warnings: assumed.into_iter().map(|(place, assumption)| assumption.warning().at(place)).collect(),
        graph,
        memory_types,
        widths,
        real_origins,
    })))
}

fn widths(types: &Types<'_>, profile: &Profile<'_>) -> Widths {
    // DXIL's minimum precision pads narrow integers to a word, so no array of them covers its bytes.
    let has = |&&(feature, ty): &&(Feature, Type)| profile.has(feature) && types.size(ty) == types.store_size(ty);
    let mask = |optional: &[(Feature, Type)]| optional.iter().filter(has).map(|it| types.size(it.1)).sum::<u64>();
    Widths {
        computed: 4 | mask(&[(Feature::Int8, Type::I8), (Feature::Int16, Type::I16), (Feature::Int64, Type::I64)]),
        in_buffers: 4 | 8 | mask(&[(Feature::Storage8, Type::I8), (Feature::Storage16, Type::I16)]),
    }
}
