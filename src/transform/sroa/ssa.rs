//! Replaces the loads of a variable with the values that were stored, through phis where paths meet.
//!
//! Phis may stand on the iterated dominance frontier of the stores, and are made only when a load
//! needs them. The work for one variable follows its accesses, not the size of the function. SSA form
//! itself can be quadratic, so there is a budget, and a variable that would pass it stays in memory.

use std::mem;

use super::analysis::Use;
use crate::ir::flow::{Dominators, Flow, Lists, Node};
use crate::ir::{Block, Function, Map, Module, Op, Type, Value};

/// The budget in steps: this many for any function, and this many more for each instruction.
const BASE_BUDGET: usize = 1 << 16;
const BUDGET_PER_INSTRUCTION: usize = 32;
/// What one operand of a phi costs.
const STEPS_PER_ARM: usize = 8;
/// As many as fit in one SPIR-V instruction.
const MOST_ARMS: usize = 32_766;

pub struct Ssa {
    function: Function,
    /// Built for the first variable that lives across blocks.
    placer: Option<Placer>,
    /// The last value that each block stores to the current variable, in the function's order.
    stored: Vec<(Node, Value)>,
    /// The loads of the current variable that no store in their own block comes before.
    exposed: Vec<Use>,
    removed: Vec<Value>,
}

impl Ssa {
    pub fn new(function: Function) -> Self {
        Self { function, placer: None, stored: Vec::new(), exposed: Vec::new(), removed: Vec::new() }
    }

    /// Promotes a variable that `accesses` load and store as one type, unless the budget forbids it.
    pub fn promote(&mut self, module: &mut Module<'_>, alloca: Value, accesses: &[Use]) -> bool {
        self.stored.clear();
        self.exposed.clear();
        for &access in accesses {
            let last = self.stored.last_mut().filter(|last| last.0 == access.node);
            match (module.op(access.inst), last) {
                (Op::Store { value, .. }, Some(last)) => last.1 = value,
                (Op::Store { value, .. }, None) => self.stored.push((access.node, value)),
                (_, Some(_)) => {}
                (_, None) => self.exposed.push(access),
            }
        }
        if let Some(first) = self.exposed.first() {
            let ty = module.ty(first.inst);
            if let [(0, value)] = self.stored[..]
                && first.node != 0
            {
                self.exposed.iter().for_each(|load| module[load.inst].op = Op::Replaced(value));
            } else {
                let placer = self.placer.get_or_insert_with(|| Placer::new(module, self.function));
                if placer.resolve(module, alloca, ty, &self.stored, &self.exposed).is_none() {
                    return false;
                }
            }
        }
        let mut current = None;
        for access in accesses {
            match (module.op(access.inst), current) {
                (Op::Store { value, .. }, _) => {
                    current = Some((access.node, value));
                    self.removed.push(access.inst);
                }
                (_, Some((node, value))) if node == access.node => module[access.inst].op = Op::Replaced(value),
                _ => {}
            }
        }
        true
    }

    /// Has [`Self::finish`] remove instructions that nothing will use.
    pub fn remove(&mut self, insts: &[Value]) {
        self.removed.extend(insts);
    }

    /// Takes the loads and stores out of their blocks and puts the phis in.
    pub fn finish(self, module: &mut Module<'_>) {
        let nothing = module.undef(Type::BOOL);
        self.removed.into_iter().for_each(|inst| module[inst].op = Op::Replaced(nothing));
        let count = module[self.function].blocks.len();
        let phis = Lists::group(count, self.placer.iter().flat_map(|placer| &placer.phis).copied());
        for node in 0..count {
            let block = module[self.function].blocks[node];
            let mut insts = mem::take(&mut module[block].insts);
            insts.retain(|&inst| {
                // What a load stands for comes before it, so this keeps every chain one link long.
                let Op::Replaced(value) = module[inst].op else { return true };
                module[inst].op = Op::Replaced(module.resolve(value));
                false
            });
            insts.splice(..0, phis[node].iter().copied());
            module[block].insts = insts;
        }
        module.update_uses(self.function);
    }
}

/// Where the value of the current variable comes from.
#[derive(Clone, Copy)]
enum Source {
    Undefined,
    Stored(Value),
    Phi(Node),
}

/// What a block does to the current variable.
#[derive(Clone, Copy, Default)]
struct Mark {
    stored: Option<Value>,
    /// Different values may meet here.
    joins: bool,
    /// A load depends on what meets here.
    needed: bool,
}

struct Placer {
    flow: Flow,
    dominators: Dominators,
    /// `None` if they are too large for the budget.
    frontiers: Option<Lists>,
    budget: usize,
    marks: Vec<Mark>,
    marked: Vec<Node>,
    /// The variable's source at the end of a block, for runs of the dominator tree's pre-order.
    runs: Vec<(usize, Source)>,
    phis: Vec<(Node, Value)>,
}

impl Placer {
    fn new(module: &Module<'_>, function: Function) -> Self {
        let flow = Flow::new(module, function);
        let dominators = Dominators::new(&flow.graph);
        let size: usize = flow.blocks.iter().map(|&block| module[block].insts.len()).sum();
        let budget = BASE_BUDGET + BUDGET_PER_INSTRUCTION * size;
        let frontiers = frontiers(&flow, &dominators, budget);
        let marks = vec![Mark::default(); flow.blocks.len()];
        Self { flow, dominators, frontiers, budget, marks, marked: Vec::new(), runs: Vec::new(), phis: Vec::new() }
    }

    /// Makes each of the `exposed` loads stand for its value, or changes nothing.
    fn resolve(
        &mut self,
        module: &mut Module<'_>,
        alloca: Value,
        ty: Type,
        stored: &[(Node, Value)],
        exposed: &[Use],
    ) -> Option<()> {
        self.marked.drain(..).for_each(|node| self.marks[node] = Mark::default());
        self.mark_joins(stored, exposed)?;
        self.find_runs();
        let needed = self.needed_phis(exposed)?;

        let place = module[alloca].place;
        let name = module.names.get(&alloca).copied();
        let phis: Map<Node, Value> =
            needed.iter().map(|&node| (node, module.add_value(ty, Op::Phi(&[]), place))).collect();
        let value = |module: &mut Module<'_>, source| match source {
            Source::Undefined => module.undef(ty),
            Source::Stored(value) => value,
            Source::Phi(node) => phis[&node],
        };
        for &node in &needed {
            let arena = module.arena;
            let arm = |&from: &Node| -> (Block, Value) { (self.flow.blocks[from], value(module, self.at_end(from))) };
            let arms = arena.alloc_slice_fill_iter(self.flow.graph.predecessors[node].iter().map(arm));
            module[phis[&node]].op = Op::Phi(arms);
            module.names.extend(name.map(|name| (phis[&node], name)));
        }
        for load in exposed {
            module[load.inst].op = Op::Replaced(value(module, self.at_start(load.node)));
        }
        self.phis.extend(needed.iter().map(|node| (*node, phis[node])));
        Some(())
    }

    fn mark_joins(&mut self, stored: &[(Node, Value)], exposed: &[Use]) -> Option<()> {
        for &(node, value) in stored {
            self.marks[node].stored = Some(value);
            self.marked.push(node);
        }
        // Where one store comes before every other access, nothing outside its subtree matters.
        let is_below = |top: Node, node: Node| top != node && self.dominators.dominates(top, node);
        let top = stored.first().map(|first| first.0).filter(|&top| {
            stored[1..].iter().all(|store| is_below(top, store.0))
                && exposed.iter().all(|load| is_below(top, load.node))
        });
        let mut next = usize::from(top.is_some());
        while let Some(&node) = self.marked.get(next) {
            next += 1;
            let frontier = &self.frontiers.as_ref()?[node];
            self.budget = self.budget.checked_sub(frontier.len())?;
            for &join in frontier.iter().filter(|&&join| top.is_none_or(|top| is_below(top, join))) {
                let mark = &mut self.marks[join];
                if !mem::replace(&mut mark.joins, true) && mark.stored.is_none() {
                    self.marked.push(join);
                }
            }
        }
        Some(())
    }

    fn find_runs(&mut self) {
        self.marked.sort_unstable_by_key(|&node| self.dominators.span(node).start);
        self.runs.clear();
        self.runs.push((0, Source::Undefined));
        // Each subtree that is still open, with where it ends and the source that holds after that.
        let mut open: smallvec::SmallVec<[(usize, Source); 8]> = Default::default();
        for &node in &self.marked {
            let span = self.dominators.span(node);
            while let Some(&run) = open.last().filter(|run| run.0 <= span.start) {
                self.runs.push(run);
                open.pop();
            }
            open.push((span.end, self.runs[self.runs.len() - 1].1));
            self.runs.push((span.start, self.marks[node].stored.map_or(Source::Phi(node), Source::Stored)));
        }
        self.runs.extend(open.into_iter().rev());
    }

    fn at_end(&self, node: Node) -> Source {
        let place = self.dominators.span(node).start;
        self.runs[self.runs.partition_point(|run| run.0 <= place) - 1].1
    }

    fn at_start(&self, node: Node) -> Source {
        if self.marks[node].joins {
            return Source::Phi(node);
        }
        self.dominators.parent(node).map_or(Source::Undefined, |parent| self.at_end(parent))
    }

    fn needed_phis(&mut self, exposed: &[Use]) -> Option<Vec<Node>> {
        let mut needed = Vec::new();
        let mut sources: smallvec::SmallVec<[Source; 16]> =
            exposed.iter().map(|load| self.at_start(load.node)).collect();
        while let Some(source) = sources.pop() {
            if let Source::Phi(node) = source
                && !mem::replace(&mut self.marks[node].needed, true)
            {
                let predecessors = Some(&self.flow.graph.predecessors[node]).filter(|all| all.len() <= MOST_ARMS)?;
                self.budget = self.budget.checked_sub(STEPS_PER_ARM * predecessors.len())?;
                sources.extend(predecessors.iter().map(|&from| self.at_end(from)));
                needed.push(node);
            }
        }
        Some(needed)
    }
}

/// For each node, the nodes where its dominance ends; `None` if there are more than `limit` in all.
fn frontiers(flow: &Flow, dominators: &Dominators, limit: usize) -> Option<Lists> {
    let mut pairs = Vec::new();
    let mut last_join = vec![Node::MAX; flow.blocks.len()];
    for &join in &dominators.order {
        for &from in &flow.graph.predecessors[join] {
            let above = std::iter::successors(Some(from), |&node| dominators.parent(node));
            let is_new = |&node: &Node| {
                Some(node) != dominators.parent(join) && mem::replace(&mut last_join[node], join) != join
            };
            pairs.extend(above.take_while(is_new).map(|node| (node, join)));
        }
        if pairs.len() > limit {
            return None;
        }
    }
    Some(Lists::group(flow.blocks.len(), pairs.iter().copied()))
}
