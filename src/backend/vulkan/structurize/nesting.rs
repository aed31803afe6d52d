//! Chooses, for each block of reducible flow, the loop that holds it and the block that it comes under.
//!
//! A block comes under its immediate dominator, or after the loop that holds the dominator and not
//! the block itself. A SPIR-V loop may hold more than its cycle: the *tail* in `if (c) { ...; break; }`
//! can stay inside, so that the loop is left for one block only.

use std::iter::successors;
use std::ops::Range;

use super::DEEPEST;
use super::convergence::Convergence;
use crate::ir::flow::{Dominators, Flow, Lists, Loops, Node};
use crate::ir::{Module, Op};

/// A tail of up to this many instructions is small. One with a loop never is.
const SMALL: usize = 64;

/// Where an edge leads.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Target {
    Block(Node),
    /// The continue target of the loop with this header.
    Continue(Node),
}

/// A block together with all that it dominates.
#[derive(Clone, Copy)]
pub struct Subtree {
    /// In instructions.
    pub weight: usize,
    pub is_convergent: bool,
    /// The first and the last place in the dominator tree to which an edge leads.
    reach: (usize, usize),
}

impl Subtree {
    pub fn is_small(&self) -> bool {
        self.weight <= SMALL
    }

    /// Whether an edge leads outside that span of the dominator tree.
    pub fn leads_out_of(&self, span: &Range<usize>) -> bool {
        !span.contains(&self.reach.0) || !span.contains(&self.reach.1)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Loop {
    pub outer: Option<Node>,
    /// 1 for a loop that no other holds, and 0 for a block that is no header.
    pub depth: usize,
    /// The input's own block, if one can be the continue target.
    pub latch: Option<Node>,
    /// How many edges leave both this loop and the outer one.
    pub exits_through: usize,
}

pub struct Nesting {
    pub flow: Flow,
    pub dominators: Dominators,
    pub subtrees: Vec<Subtree>,
    /// By header.
    pub loops: Vec<Loop>,
    /// How many edges enter each block, back edges aside.
    pub entries: Vec<usize>,
    /// The header of the innermost loop that holds each block.
    homes: Vec<Option<Node>>,
    /// What comes under each block, and then what comes after each loop, in reverse post-order.
    children: Lists,
}

impl Nesting {
    /// `None` if loops nest too deeply.
    pub fn new(module: &Module<'_>, flow: Flow, dominators: Dominators, convergence: &Convergence) -> Option<Self> {
        let count = flow.blocks.len();
        let cycles = Loops::new(&flow.graph, &dominators);
        let entries =
            |node| flow.graph.predecessors[node].iter().filter(|&&from| !dominators.dominates(node, from)).count();
        let mut nesting = Self {
            entries: (0..count).map(entries).collect(),
            subtrees: Vec::with_capacity(count),
            loops: vec![Loop::default(); count],
            homes: vec![None; count],
            children: Lists::group(0, std::iter::empty()),
            flow,
            dominators,
        };
        let holds_convergent = nesting.measure(module, &cycles, convergence);
        nesting.find_homes(&cycles)?;
        for header in (0..count).filter(|&node| cycles.is_header(node)) {
            nesting.loops[header].latch = nesting.latch(module, header, &holds_convergent);
        }
        nesting.count_exits();
        let placed: Vec<_> =
            nesting.dominators.order.iter().filter_map(|&node| Some((nesting.list_of(node)?, node))).collect();
        nesting.children = Lists::group(2 * count, placed.iter().copied());
        Some(nesting)
    }

    pub fn is_header(&self, node: Node) -> bool {
        self.loops[node].depth > 0
    }

    /// The blocks that `node` dominates immediately and that are in its loop.
    pub fn under(&self, node: Node) -> &[Node] {
        &self.children[node]
    }

    /// The blocks that the loop dominates immediately, as a whole.
    pub fn after(&self, header: Node) -> &[Node] {
        &self.children[self.flow.blocks.len() + header]
    }

    pub fn target(&self, from: Node, to: Node) -> Target {
        match self.homes[to] {
            Some(header) if self.dominators.dominates(to, from) || self.is_latch(to) => Target::Continue(header),
            _ => Target::Block(to),
        }
    }

    /// The innermost loop that an edge to `target` does not leave or enter.
    pub fn level(&self, target: Target) -> Option<Node> {
        match target {
            Target::Block(node) if self.is_header(node) => self.loops[node].outer,
            Target::Block(node) => self.homes[node],
            Target::Continue(header) => Some(header),
        }
    }

    pub fn depth(&self, level: Option<Node>) -> usize {
        level.map_or(0, |header| self.loops[header].depth)
    }

    /// Whether the block is the continue target of a loop that it does not head.
    fn is_latch(&self, node: Node) -> bool {
        self.homes[node].is_some_and(|header| header != node && self.loops[header].latch == Some(node))
    }

    /// Fills in the subtrees, and returns whether each block itself has a convergent operation.
    fn measure(&mut self, module: &Module<'_>, cycles: &Loops, convergence: &Convergence) -> Vec<bool> {
        for (node, &block) in self.flow.blocks.iter().enumerate() {
            let insts = &module[block].insts;
            let own = self.dominators.span(node).start;
            let places = self.flow.graph.successors[node].iter().map(|&to| self.dominators.span(to).start);
            self.subtrees.push(Subtree {
                weight: insts.len() + if cycles.is_header(node) { SMALL } else { 0 },
                is_convergent: insts.iter().any(|&inst| convergence.applies_to(module, inst)),
                reach: places.fold((own, own), |(first, last), place| (first.min(place), last.max(place))),
            });
        }
        let holds_convergent = self.subtrees.iter().map(|subtree| subtree.is_convergent).collect();
        for &node in self.dominators.order.iter().rev() {
            let Some(parent) = self.dominators.parent(node) else { continue };
            let child = self.subtrees[node];
            let parent = &mut self.subtrees[parent];
            parent.weight += child.weight;
            parent.is_convergent |= child.is_convergent;
            parent.reach = (parent.reach.0.min(child.reach.0), parent.reach.1.max(child.reach.1));
        }
        holds_convergent
    }

    fn find_homes(&mut self, cycles: &Loops) -> Option<()> {
        let count = self.flow.blocks.len();
        let around = |node| if cycles.is_header(node) { cycles.outer(node) } else { cycles.innermost(node) };

        // Of the blocks just outside each cycle: the heaviest, and whether there is another.
        let mut exits: Vec<Option<(Node, bool)>> = vec![None; count];
        for from in 0..count {
            let Some(header) = cycles.innermost(from) else { continue };
            for &to in self.flow.graph.successors[from].iter().filter(|&&to| around(to) == cycles.outer(header)) {
                let weight = |node: Node| self.subtrees[node].weight;
                exits[header] = match exits[header] {
                    known if self.dominators.dominates(to, from) => known,
                    Some((old, _)) if old != to => Some((if weight(to) > weight(old) { to } else { old }, true)),
                    known => known.or(Some((to, false))),
                };
            }
        }

        // The loop whose tail each block is in.
        let mut tails: Vec<Option<Node>> = vec![None; count];
        for &node in &self.dominators.order {
            let Some(parent) = self.dominators.parent(node) else { continue };
            tails[node] = tails[parent];
            if let Some(header) = cycles.innermost(parent)
                && around(node) != Some(header)
                && self.homes[parent] == Some(header)
                && self.entries[node] == 1
                && self.stays_inside(node, exits[header].filter(|_| around(node) == cycles.outer(header)))
            {
                tails[node] = Some(header);
            }
            let level =
                [around(node), tails[node]].into_iter().flatten().max_by_key(|&header| self.loops[header].depth);
            self.homes[node] = level;
            if cycles.is_header(node) {
                let depth = Some(self.depth(level) + 1).filter(|&depth| depth <= DEEPEST)?;
                self.homes[node] = Some(node);
                self.loops[node] = Loop { outer: level, depth, ..Loop::default() };
            }
        }
        Some(())
    }

    /// Whether a tail stays in the loop. `exits` is `None` if it leaves the outer loop too.
    fn stays_inside(&self, tail: Node, exits: Option<(Node, bool)>) -> bool {
        let subtree = &self.subtrees[tail];
        let leads_on = subtree.leads_out_of(&self.dominators.span(tail));
        match exits {
            // Threads leave a loop at different times, and must wait for one another first.
            _ if subtree.is_convergent => false,
            Some((heaviest, has_others)) => heaviest != tail || (has_others && leads_on && subtree.is_small()),
            None => subtree.is_small(),
        }
    }

    /// The one block with a back edge, if it does nothing else but leave the loop.
    fn latch(&self, module: &Module<'_>, header: Node, holds_convergent: &[bool]) -> Option<Node> {
        let graph = &self.flow.graph;
        let mut latches = graph.predecessors[header].iter().filter(|&&from| self.dominators.dominates(header, from));
        let (&latch, None) = (latches.next()?, latches.next()) else { return None };
        let leaves = |to| self.dominators.dominates(to, header) || self.level(Target::Block(to)) != Some(header);
        let is_fit = self.homes[latch] == Some(header)
            && !matches!(module.op(module.terminator(self.flow.blocks[latch])), Op::Switch(_))
            && graph.successors[latch].iter().all(|&to| leaves(to));
        (is_fit && (latch == header || !holds_convergent[latch])).then_some(latch)
    }

    fn count_exits(&mut self) {
        for from in 0..self.flow.blocks.len() {
            for &to in &self.flow.graph.successors[from] {
                let kept = self.depth(self.level(self.target(from, to)));
                let mut left = self.homes[from];
                while let Some(header) = left.filter(|&header| self.loops[header].depth > kept + 1) {
                    self.loops[header].exits_through += 1;
                    left = self.loops[header].outer;
                }
            }
        }
    }

    /// Which of the lists of children the block is on.
    fn list_of(&self, node: Node) -> Option<usize> {
        let parent = self.dominators.parent(node).filter(|_| !self.is_latch(node))?;
        let level = self.level(Target::Block(node));
        let left = successors(self.homes[parent], |&header| self.loops[header].outer)
            .take_while(|&header| Some(header) != level);
        Some(left.last().map_or(parent, |header| self.flow.blocks.len() + header))
    }
}
