//! Restores what passes promise about blocks, and clears away edges that choose nothing.

use std::mem;

use super::Flow;
use crate::ir::{Block, Function, Map, Module, Op, Set, Value};

/// Folds branches on constants, drops the blocks that nothing reaches, and puts each of the rest
/// after its dominators. An order that will do is kept.
pub fn tidy(module: &mut Module<'_>, function: Function) {
    let count = module[function].blocks.len();
    if count < 2 {
        return;
    }
    // A block that comes after one of its predecessors comes after its dominators, if all do.
    let mut entered = Set::<Block>::with_capacity_and_hasher(count, Default::default());
    let mut is_ordered = true;
    let mut lost_edges = false;
    for position in 0..count {
        let block = module[function].blocks[position];
        is_ordered &= position == 0 || entered.contains(&block);
        let terminator = module.terminator(block);
        if let Some(target) = only_target(module, terminator) {
            module[terminator].op = Op::Jump(target);
            lost_edges = true;
        }
        module[terminator].op.for_each_successor(|target| _ = entered.insert(target));
    }
    if !is_ordered {
        let flow = Flow::new(module, function);
        module[function].blocks =
            flow.graph.reverse_post_order([0]).into_iter().map(|node| flow.blocks[node]).collect();
    }
    if lost_edges || module[function].blocks.len() < count {
        drop_stale_arms(module, function);
    }
}

/// Where a conditional terminator always goes.
fn only_target(module: &Module<'_>, terminator: Value) -> Option<Block> {
    match module.op(terminator) {
        Op::Branch { then, otherwise, .. } if then == otherwise => Some(then),
        Op::Branch { condition, then, otherwise } => {
            Some(if module.as_bits(condition)? == 0 { otherwise } else { then })
        }
        Op::Switch(switch) if switch.cases.iter().all(|case| case.1 == switch.default) => Some(switch.default),
        Op::Switch(switch) if matches!(module.op(switch.value), Op::Bits(_) | Op::WideBits(_)) => {
            Some(switch.cases.iter().find(|case| case.0 == switch.value).map_or(switch.default, |case| case.1))
        }
        _ => None,
    }
}

fn drop_stale_arms(module: &mut Module<'_>, function: Function) {
    let flow = Flow::new(module, function);
    let mut leads_to = vec![usize::MAX; flow.blocks.len()];
    for (node, &block) in flow.blocks.iter().enumerate() {
        let predecessors = &flow.graph.predecessors[node];
        predecessors.iter().for_each(|&from| leads_to[from] = node);
        for phi in module.phis(block).to_vec() {
            if let Op::Phi(arms) = module.op(phi)
                && arms.len() > predecessors.len()
            {
                let is_live = |arm: &(Block, Value)| flow.node(arm.0).is_some_and(|from| leads_to[from] == node);
                let live: Vec<_> = arms.iter().copied().filter(is_live).collect();
                module[phi].op = Op::Phi(module.arena.alloc_slice_copy(&live));
            }
        }
    }
}

/// Appends each block to the one that jumps to it, if no other does. The function must be tidy.
pub fn join_blocks(module: &mut Module<'_>, function: Function) {
    let flow = Flow::new(module, function);
    let mut homes = Map::<Block, Block>::default();
    for (node, &block) in flow.blocks.iter().enumerate() {
        let &[from] = &flow.graph.predecessors[node] else { continue };
        let home = *homes.get(&flow.blocks[from]).unwrap_or(&flow.blocks[from]);
        if module.op(module.terminator(home)) != Op::Jump(block) {
            continue;
        }
        homes.insert(block, home);
        module[home].insts.pop();
        module[home].hints = module[block].hints;
        for inst in mem::take(&mut module[block].insts) {
            match module.op(inst) {
                Op::Phi(&[(_, value)]) => module.replace(inst, value),
                _ => module[home].insts.push(inst),
            }
        }
    }
    if homes.is_empty() {
        return;
    }
    module[function].blocks.retain(|block| !homes.contains_key(block));
    for phi in flow.blocks.iter().flat_map(|&block| module.phis(block)).copied().collect::<Vec<_>>() {
        module[phi].op = module.op(phi).map_blocks(module.arena, |from| *homes.get(&from).unwrap_or(&from));
    }
    module.update_uses(function);
}
