//! A closer look at pointers in memory, for a module that would otherwise be refused or need device addresses.
//!
//! At first a loaded pointer may have any offset, so a load through it reads every slot of its object.
//! In a list of nodes that hold buffers, the next node then seems to be a buffer. Here a loaded pointer
//! has only the offsets with which its origins are stored. Those depend on the origins in turn, so the
//! rules run in rounds, from no offset at all until the offsets hold.

use cranelift_entity::{EntityRef, SecondaryMap};

use super::graph::{Graph, LoadedOffsets};
use crate::backend::vulkan::initializers::{Leaf, for_each_leaf};
use crate::config::profile::Profile;
use crate::datalog::offsets::OffsetSet;
use crate::diagnostic::Result;
use crate::ir::flow::Lists;
use crate::ir::{Module, Op};
use crate::rules::legalize::node::{Node, Origin};
use crate::rules::vulkan::origins::Origins;

/// Each round follows pointers one load further.
const MOST_ROUNDS: usize = 16;

/// The solved origins, unless the rounds run out. `state` gives the facts about a graph.
pub fn refine<'a>(
    module: &mut Module<'a>,
    profile: &Profile<'_>,
    mut state: impl FnMut(&mut Module<'a>, &mut Graph<'a>) -> Result<Box<Origins>>,
) -> Result<Option<Box<Origins>>> {
    let mut assumed = LoadedOffsets::default();
    for _ in 0..MOST_ROUNDS {
        let mut graph = Graph::new(module, Some(&assumed), profile)?;
        let mut origins = state(module, &mut graph)?;
        forget_unreached(&graph, &mut origins);
        origins.run();
        let found = loaded_offsets(module, &graph, &origins)?;
        if found == assumed {
            return Ok(Some(origins));
        }
        assumed = found;
    }
    Ok(None)
}

/// Leaves out the accesses through pointers that have no offset yet.
fn forget_unreached(graph: &Graph<'_>, origins: &mut Origins) {
    let is_reached = |node: Node| graph.is_reached(node);
    origins.stores.retain(|row| is_reached(row.1));
    origins.loads.retain(|row| is_reached(row.1));
    origins.copies_from.retain(|row| is_reached(row.1));
    origins.copies_to.retain(|row| is_reached(row.1));
    origins.loads_address.retain(|row| is_reached(row.0));
    origins.stores_integers.retain(|row| is_reached(row.0));
    origins.loads_integers.retain(|row| is_reached(row.1));
    origins.written_between.retain(|row| is_reached(row.1));
}

fn loaded_offsets(module: &Module<'_>, graph: &Graph<'_>, origins: &Origins) -> Result<LoadedOffsets> {
    let real = Lists::group(graph.nodes.len(), origins.real_origin.iter().map(|&(node, it)| (node.index(), it)));
    let mut kept = SecondaryMap::<Origin, Option<OffsetSet>>::new();
    let mut keep = |origin: Origin, offsets| kept[origin] = Some(kept[origin].unwrap_or(offsets).join_ranges(offsets));
    for &(site, _, _, node) in &origins.stores {
        if let Op::Store { value, .. } = module.op(site) {
            real[node.index()].iter().for_each(|&origin| keep(origin, graph.offsets(graph.address(value))));
        }
    }
    for global in graph.origins.values().filter_map(|data| data.global()) {
        for_each_leaf(module, global, &mut |_, leaf| {
            if let Leaf::Scalar(scalar, _) = leaf
                && let Some(held) = scalar.base.and_then(|base| graph.global_origins[base].expand())
            {
                keep(held, OffsetSet::default().plus(scalar.bits));
            }
        })?;
    }
    keep(Origin::DEVICE, OffsetSet::ANYWHERE);
    origins.exposed.iter().for_each(|&(origin,)| keep(origin, OffsetSet::ANYWHERE));
    let loaded =
        |node: Node| real[node.index()].iter().filter_map(|&origin| kept[origin]).reduce(OffsetSet::join_ranges);
    Ok(origins.loads.iter().filter_map(|&(site, _, _, node)| Some((site, loaded(node)?))).collect())
}
