//! Finds where unroll hints go on OpenCL, whose control flow has no merge blocks of its own.
//!
//! The IR keeps a hint on the loop's back edge, and SPIR-V on an `OpLoopMerge` in its header. A hint
//! is dropped where the loop has no plain exit from its latch or its header to name as the merge.

use crate::ir::{Block, Function, Hints, Map, Merge, Module, Op, Set};

/// The merge instruction for each header of a hinted loop.
pub fn hinted_loops(module: &Module<'_>, function: Function) -> Map<Block, (Merge, Hints)> {
    let blocks = &module[function].blocks;
    let mut loops = Map::default();
    if blocks.iter().all(|&block| module[block].hints.unroll.is_none()) {
        return loops;
    }
    let position: Map<Block, usize> = blocks.iter().copied().zip(0..).collect();
    let targets = |block| match module.op(module.terminator(block)) {
        Op::Jump(target) => Some([target; 2]),
        Op::Branch { then, otherwise, .. } => Some([then, otherwise]),
        _ => None,
    };
    let mut merges = Set::default();
    for &latch in blocks.iter().filter(|&&block| module[block].hints.unroll.is_some()) {
        let found = targets(latch).and_then(|exits| {
            let header =
                exits.into_iter().filter(|to| position[to] <= position[&latch]).max_by_key(|to| position[to])?;
            let merge = exits.into_iter().chain(targets(header)?).find(|&to| {
                to != header
                    && (exits.contains(&to) || position[&to] > position[&latch])
                    && position[&to] > position[&header]
            })?;
            Some((header, merge))
        });
        if let Some((header, merge)) = found
            && !loops.contains_key(&header)
            && merges.insert(merge)
        {
            loops.insert(header, (Merge::Loop { merge, continue_target: latch }, module[latch].hints));
        }
    }
    loops
}
