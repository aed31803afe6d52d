//! Runs the rules of origins and views, and keeps their results in tables for the rewrite.

use ascent::aggregators::count;
use cranelift_entity::{EntityRef, SecondaryMap};
use rspirv::spirv::Decoration;

use super::block::{Side, Use};
use super::facts::Extractor;
use super::geometry::{Geometry, View, Widths, shared_unit};
use super::graph::Graph;
use super::interface::Interface;
use super::layout::MemoryTypes;
use super::origin::{Home, Kind, Node, Origin};
use super::reach::{Reach, Slot};
use super::refusal::{Refusal, assumption, refuse};
use super::shortcuts::Shortcuts;
use crate::diagnostic::{Fault, Result};
use crate::ir::flow::Lists;
use crate::ir::{Function, Map, Module, Set, Space, Type, Value};
use crate::profile::Profile;
use crate::rules::weight::Weight;
use crate::solve::tables::record;
use crate::solve::tally::{any, heaviest};
use crate::timing::rule_costs;

/// A pointer with more origins than this shares one variable among those that can.
const MOST_ARMS: usize = 4;
/// The bytes from which a constant is worth a buffer.
const LARGE_CONSTANT: u64 = 512;
/// The bytes whose hexadecimal digits fit in one `OpString`.
pub const MOST_DATA: u64 = 131_056;

ascent::ascent! {
    #![ds(crate::solve::storage::dense)]
    pub(super) struct Origins;
    include_source!(crate::rules::origins::origins);
    include_source!(crate::rules::refusals::refusals);
}

ascent::ascent! {
    #![ds(crate::solve::storage::dense)]
    pub(super) struct Views<'a>;
    include_source!(crate::rules::views::views);
}

pub struct Plan<'a> {
    pub graph: Graph<'a>,
    pub memory_types: MemoryTypes,
    pub widths: Widths,
    /// By node, the origins that can be accessed.
    pub real_origins: Lists<Origin>,
    pub tagged: Set<Node>,
    pub tags: Tags,
    pub homes: SecondaryMap<Origin, Option<Home>>,
    pub views: SecondaryMap<Origin, Option<View>>,
    pub texel_types: Map<Origin, Type>,
    pub decorations: Lists<Decoration>,
    /// The copies and fills that are one load and one store.
    pub moves_whole: Map<Value, Type>,
    /// Each function with each kernel that it may run in. Empty if there is only one.
    pub runs_in: Set<(Function, Function)>,
    pub warnings: Vec<Fault>,
}

/// The number by which a pointer tells its origin. Null's is 0.
pub struct Tags {
    pub of: SecondaryMap<Origin, u32>,
    pub count: u32,
    /// The bits that the tags of encoded origins need. Those come first.
    pub encoded_bits: u32,
}

pub enum Outcome<'a> {
    Ready(Box<Plan<'a>>),
    /// Each kernel needs its own copy of these functions first.
    Specialize(Set<Function>),
}

pub fn plan<'a>(
    module: &mut Module<'a>,
    interface: &Interface,
    widths: Widths,
    profile: &Profile<'_>,
) -> Result<Outcome<'a>> {
    let mut graph = Graph::new(module, !interface.kernels.is_empty())?;
    let (mut origins, mut views, mut memory_types) = Default::default();
    Extractor {
        module,
        graph: &mut graph,
        memory_types: &mut memory_types,
        interface,
        origins: &mut origins,
        views: &mut views,
    }
    .extract()?;
    let shortcuts = Shortcuts::new(module, &graph, &profile.options.limits)?;
    origins.edge.extend(shortcuts.edges);
    origins.passed_by.extend(shortcuts.passed.into_iter().map(|node| (node,)));
    if interface.kernels.len() > 1 {
        origins.kernel = interface.kernels.iter().map(|kernel| (kernel.function,)).collect();
    }
    origins.run();
    profile.stopwatch.describe_rules(|| rule_costs!(origins: Origins));
    record!(profile.tables, module, "origins", origins:
        root edge passed_by stores loads loads_address stores_integers loads_integers copies_from copies_to
        initially_holds becomes_integer origin stored_in exposed written read offered loaded_in starts_in
        converts forges copy_reads copy_writes carried read_as_integers untraced kind real_origin encoded
        is_array tagged dereferences made_up equates owner illegal assumes_distinct chooses doubtful calls
        kernel runs_in common specialize
    );
    if !origins.specialize.is_empty() {
        return Ok(Outcome::Specialize(origins.specialize.iter().map(|row| row.0).collect()));
    }
    if let Some(&(site, why)) = origins.illegal.iter().min_by_key(|row| (module[row.0].place, row.0)) {
        return Err(refuse(module, &graph, site, why));
    }
    let mut assumed: Vec<_> = origins.assumes_distinct.iter().map(|row| module[row.0].place).collect();
    assumed.sort_unstable();
    assumed.dedup();

    origins.real_origin.sort_unstable();
    let real_origins =
        Lists::group(graph.nodes.len(), origins.real_origin.iter().map(|&(node, it)| (node.index(), it)));
    (views.real_origin, views.kind) = (origins.real_origin, origins.kind);
    views.geometry = vec![(Geometry::new(&module.types, widths),)];
    views.run();
    profile.stopwatch.describe_rules(|| rule_costs!(views: Views));
    record!(profile.tables, module, "views", views:
        real_origin kind size local_to bindable access block declared suggests synchronizes unaliased uses
        escapes pooled home element_vote candidate suggestion considered laid_out whole twin moves_whole
        by_members touches misfit uncut member_copy view granule texels_as texel_type is_written is_read
        decorated through
    );
    views.decorated.sort_unstable();

    Ok(Outcome::Ready(Box::new(Plan {
        tags: Tags::new(&graph, &origins.encoded),
        tagged: origins.tagged.iter().map(|row| row.0).collect(),
        homes: views.home.iter().map(|&(origin, home)| (origin, Some(home))).collect(),
        views: views.view.iter().map(|&(origin, view)| (origin, Some(view))).collect(),
        decorations: Lists::group(
            graph.origins.len(),
            views.decorated.iter().map(|&(origin, it)| (origin.index(), it)),
        ),
        texel_types: views.texel_type.iter().copied().collect(),
        moves_whole: views.moves_whole.iter().copied().collect(),
        runs_in: origins.runs_in.into_iter().collect(),
        warnings: assumed.into_iter().map(assumption).collect(),
        graph,
        memory_types,
        widths,
        real_origins,
    })))
}

impl Tags {
    fn new(graph: &Graph<'_>, encoded: &[(Origin,)]) -> Self {
        let encoded: Set<Origin> = encoded.iter().map(|row| row.0).collect();
        let real = graph.origins.iter().filter(|(_, data)| data.kind.is_real()).map(|(origin, _)| origin);
        let (first, rest): (Vec<_>, Vec<_>) = real.partition(|&origin| encoded.contains(&origin));
        Self {
            count: (1 + first.len() + rest.len()) as u32,
            encoded_bits: first.len().max(1).ilog2() + 1,
            of: first.into_iter().chain(rest).zip(1..).collect(),
        }
    }

    /// The bits below a descriptor's index in a tag.
    pub fn bits(&self) -> u32 {
        self.count.ilog2() + 1
    }
}
