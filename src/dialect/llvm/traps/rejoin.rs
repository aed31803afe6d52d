//! Leads a trapped thread from barrier to barrier, past all that [`Slice`] leaves out.
//!
//! Each new edge goes to a post-dominator of where it starts. So a barrier is just as conditional as if the traps were
//! not there, and a thread that does not trap takes the same way as before.

use super::facts;
use super::{Flag, leave};
use crate::config::profile::Profile;
use crate::diagnostic::Result;
use crate::ir::flow::Paths;
use crate::ir::flow::{self, Node};
use crate::ir::{Block, Builder, Cast, Edit, Function, Map, Module, Op, Place, Predicate, Set, Switch, Type, Value};
use crate::rules::legalize::traps::{MOST_TURNS, Slice};
use crate::transform::slots;

/// What the rules have decided.
struct Answers {
    hazards: Set<Value>,
    replayed: Set<Value>,
    zeroed: Set<(Value, Value)>,
    visited: Set<Block>,
    steers: Set<Block>,
    gives_up: Set<Block>,
}

/// `exits` are the returns that follow traps.
pub fn rejoin(
    module: &mut Module<'_>,
    functions: &[(Function, Flag)],
    exits: &Set<Value>,
    profile: &Profile<'_>,
) -> Result<()> {
    let rejoining = functions.iter().map(|&(function, _)| function).collect();
    let mut rules = Slice::default();
    let mut all_paths = Vec::new();
    for &(function, _) in functions {
        let phis = slots::demote_phis(module, function);
        let paths = Paths::new(module, function, exits);
        facts::state(
            &paths,
            module,
            &rejoining,
            &phis.iter().flat_map(|&(store, load)| [store, load]).collect(),
            &mut rules,
        );
        rules.feeds.extend(phis);
        all_paths.push(paths);
    }
    rules.threads_jumps.extend((profile.target.may_serialize_groups).then_some((true,)));
    rules.run();
    profile.report(module, &rules);
    fn set<T: Copy + Eq + std::hash::Hash>(rows: &[(T,)]) -> Set<T> {
        rows.iter().map(|row| row.0).collect()
    }
    let answers = Answers {
        hazards: set(&rules.hazard),
        replayed: set(&rules.replayed),
        zeroed: rules.zeroed.iter().copied().collect(),
        visited: set(&rules.visited),
        steers: set(&rules.steers),
        gives_up: set(&rules.gives_up),
    };

    for (&(function, flag), paths) in functions.iter().zip(&all_paths) {
        let end = module.add_block();
        leave(&mut Builder { module, function, block: end, place: Place::NOWHERE });
        let stops = paths.nearest(|block| answers.visited.contains(&block));
        let stops = stops.into_iter().map(|stop| stop.unwrap_or(end)).collect();
        let flag = Flag { is_volatile: !rules.volatile_flag.is_empty(), ..flag };
        let router = Router { answers: &answers, paths, flag, stops, end };
        router.route(module, function, exits)?;
        flow::tidy(module, function);
        slots::restore_dominance(module, function)?;
    }
    Ok(())
}

/// Adds the edges of one function.
struct Router<'r> {
    answers: &'r Answers,
    paths: &'r Paths,
    flag: Flag,
    /// Where a trapped thread goes in place of each block.
    stops: Vec<Block>,
    /// A block that only returns.
    end: Block,
}

impl Router<'_> {
    fn route(&self, module: &mut Module<'_>, function: Function, exits: &Set<Value>) -> Result<()> {
        let blocks = &self.paths.flow.blocks;
        let terminators: Vec<Value> = blocks.iter().map(|&block| module.terminator(block)).collect();
        let mut detours = Map::default();
        for (node, block) in blocks.iter().enumerate() {
            if self.answers.visited.contains(block) {
                self.plan_detours(module, node, &mut detours);
            }
        }
        let nodes: Map<Value, Node> = terminators.iter().copied().zip(0..).collect();
        let on_cycle = self.paths.graph.on_cycle();

        let mut guards = Vec::new();
        let mut open = None;
        module.edit(function, |b, inst| {
            if let Some((_, after)) = open.take_if(|&mut (resumed, _)| resumed == inst) {
                b.effect(Op::Jump(after));
                b.enter(after);
            }
            if let Some(&detour) = detours.get(&inst) {
                let then = match detour {
                    Detour::To(block) => block,
                    Detour::Until(resumed) => open.insert((resumed, b.add_block())).1,
                };
                let condition = self.flag.is_set(b);
                let otherwise = b.add_block();
                b.effect(Op::Branch { condition, then, otherwise });
                b.enter(otherwise);
            }
            match nodes.get(&inst) {
                Some(&node) if self.answers.steers.contains(&blocks[node]) => {
                    self.steer(b, inst, node, on_cycle[node]);
                    guards.extend(self.guard_edges(b, inst, node));
                }
                Some(_) => {}
                None => self.zero_lost_operands(b, inst),
            }
            Ok(Edit::Keep)
        })?;

        // Checks often share their trap, which needs a copy for each place where a thread goes on.
        let checks = terminators.iter().copied().zip(0..).filter(|&(_, node)| self.paths.returns(node));
        let mut checks: Vec<_> = checks.map(|(inst, node)| (self.next_stop(node), inst)).collect();
        checks.extend(guards.iter().map(|&(guard, node)| (self.next_stop(node), module.terminator(guard))));
        checks.sort_unstable();
        module[function].blocks.extend(guards.iter().map(|guard| guard.0).chain([self.end]));
        for alike in checks.chunk_by(|one, other| one.0 == other.0) {
            self.copy_traps(module, function, alike, exits);
            module.check_growth(0)?;
        }
        Ok(())
    }

    /// Where a trapped thread goes from the end of a block.
    fn next_stop(&self, node: Node) -> Block {
        let steers = self.answers.steers.contains(&self.paths.flow.blocks[node]);
        let next = if steers { self.paths.way_out(node) } else { self.paths.post_dominator(node) };
        next.map_or(self.end, |next| self.stops[next])
    }

    /// Finds the stretches of a block that a trapped thread goes around, each by its first instruction.
    fn plan_detours(&self, module: &Module<'_>, node: Node, detours: &mut Map<Value, Detour>) {
        let block = self.paths.flow.blocks[node];
        let mut start = None;
        for &inst in &module[block].insts {
            match module.op(inst) {
                Op::Alloca { count: None, .. } => {}
                op if op.is_terminator() && !self.answers.steers.contains(&block) => {
                    let stop = self.next_stop(node);
                    if start.is_some() || !(op == Op::Jump(stop) || matches!(op, Op::Return(_))) {
                        detours.insert(start.unwrap_or(inst), Detour::To(stop));
                    }
                }
                op if op.is_terminator() || self.answers.replayed.contains(&inst) => {
                    detours.extend(start.take().map(|start| (start, Detour::Until(inst))));
                }
                // No fact is stated of a function that never returns, and all of it is left out.
                _ if self.answers.hazards.contains(&inst) || !self.paths.returns(node) => start = start.or(Some(inst)),
                _ => {}
            }
        }
    }

    /// Sends a trapped thread on the shortest way out if it lacks the condition, or has made too many turns.
    fn steer(&self, b: &mut Builder<'_, '_>, terminator: Value, node: Node, is_in_loop: bool) {
        let blocks = &self.paths.flow.blocks;
        let Some(way_out) = self.paths.way_out(node).map(|next| blocks[next]) else { return };
        let gives_up = if self.answers.gives_up.contains(&blocks[node]) {
            self.flag.is_set(b)
        } else if is_in_loop {
            let turns = self.flag.load(b);
            let is_trapped = b.compare(Predicate::Ne, turns, 0);
            let step = b.cast(Cast::ZExt, is_trapped, Type::I32);
            let more = b.add(turns, step);
            self.flag.store(b, more);
            b.compare(Predicate::Ugt, turns, MOST_TURNS)
        } else {
            return;
        };
        b[terminator].op = match b.op(terminator) {
            Op::Branch { condition, then, otherwise } => {
                Op::Branch { condition: b.select(gives_up, i64::from(then == way_out), condition), then, otherwise }
            }
            Op::Switch(switch) => {
                let listed: Set<Value> = switch.cases.iter().map(|case| case.0).collect();
                let ty = b.ty(switch.value);
                let unlisted = || (0..=listed.len() as i64).map(|it| b.int(ty, it)).find(|it| !listed.contains(it));
                let case = switch.cases.iter().find(|case| case.1 == way_out).map(|case| case.0).or_else(unlisted);
                let value = b.select(gives_up, case.unwrap_or(switch.value), switch.value);
                Op::Switch(b.arena.alloc(Switch { value, ..*switch }))
            }
            op => op,
        };
    }

    /// Puts a test of the flag on each edge to a block that a trapped thread jumps over. Returns the new blocks.
    fn guard_edges(&self, b: &mut Builder<'_, '_>, terminator: Value, node: Node) -> Vec<(Block, Node)> {
        let mut guards = Map::default();
        let mut blocks = Vec::new();
        for &next in &self.paths.flow.graph.successors[node] {
            let otherwise = self.paths.flow.blocks[next];
            let then = if self.paths.returns(next) { self.stops[next] } else { self.next_stop(node) };
            if then != otherwise {
                let block = b.add_block();
                let b = &mut Builder { module: b.module, block, ..*b };
                let condition = self.flag.is_set(b);
                b.effect(Op::Branch { condition, then, otherwise });
                guards.insert(otherwise, block);
                blocks.push((block, node));
            }
        }
        b[terminator].op = b.op(terminator).map_blocks(b.arena, |block| *guards.get(&block).unwrap_or(&block));
        blocks
    }

    fn zero_lost_operands(&self, b: &mut Builder<'_, '_>, inst: Value) {
        if !self.answers.zeroed.is_empty() {
            b[inst].op = b.op(inst).map_operands(b.arena, |operand| {
                let ty = b.ty(operand);
                let is_number = !b.types.has_pointer(ty) && !b.types.has_handle(ty);
                if !(is_number && self.answers.zeroed.contains(&(inst, operand))) {
                    return operand;
                }
                let is_trapped = self.flag.is_set(b);
                let zero = b.zero(ty);
                b.select(is_trapped, zero, operand)
            });
        }
    }

    /// Gives `checks`, which go on at the same stop, a copy of the blocks on the way to their traps.
    fn copy_traps(&self, module: &mut Module<'_>, function: Function, checks: &[(Block, Value)], exits: &Set<Value>) {
        let mut blocks = Map::<Block, Block>::default();
        let mut values = Map::<Value, Value>::default();
        let mut copies = Vec::new();
        let mut pending: Vec<Value> = checks.iter().map(|check| check.1).collect();
        while let Some(terminator) = pending.pop() {
            module[terminator].op = module.op(terminator).map_blocks(module.arena, |block| {
                if self.paths.flow.node(block).is_none_or(|node| self.paths.returns(node)) {
                    return block;
                }
                *blocks.entry(block).or_insert_with(|| {
                    let mut data = module[block].clone();
                    for inst in &mut data.insts {
                        let original = std::mem::replace(inst, module.duplicate(*inst));
                        if exits.contains(&original) {
                            module[*inst].op = Op::Jump(checks[0].0);
                        }
                        values.insert(original, *inst);
                        copies.push(*inst);
                    }
                    pending.extend(data.insts.last());
                    let copy = module.blocks.push(data);
                    module[function].blocks.push(copy);
                    copy
                })
            });
        }
        for inst in copies {
            module[inst].op = module.op(inst).map_operands(module.arena, |it| *values.get(&it).unwrap_or(&it));
        }
    }
}

/// How a trapped thread goes around some instructions.
#[derive(Clone, Copy)]
enum Detour {
    /// To this one in the same block.
    Until(Value),
    To(Block),
}
