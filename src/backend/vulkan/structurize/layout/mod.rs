//! Lays the blocks out as nested constructs, and routes every edge through them.
//!
//! The walk follows [`Nesting`]. A block that only its parent enters is an *arm* of the parent's
//! selection or switch. The parent's other children *follow* that construct, one after the other.
//!
//! An edge breaks or continues where SPIR-V lets it. Any other is *open*: it runs on to whatever is
//! laid out next, through the merge block of each construct that ends. If all open edges are for the
//! next follower, it simply starts. If not, a *guard* lets in those that are, and the rest stay open.

mod switch;

use std::mem;

use smallvec::SmallVec;

use super::DEEPEST;
use super::nesting::{Nesting, Target};
use super::routes::{Exit, Glue, Routes};
use crate::ir::flow::Node;
use crate::ir::{Block, Merge, Module, Op, Unroll};

/// Selections may take half of the depth that is left up to this. Past it they are laid out flat.
const COMFORTABLE_DEPTH: usize = 512;

/// Sets the headers' merges, and returns all else that must change; `None` if nesting is too deep.
pub fn lay_out(module: &mut Module<'_>, nesting: &Nesting, loops_from_merges: bool) -> Option<Routes> {
    let blocks = &nesting.flow.blocks;
    let mut layout = Layout {
        unroll: blocks.iter().map(|&block| module[block].hints.unroll.take()).collect(),
        module,
        nesting,
        loops_from_merges,
        routes: Routes::default(),
        tasks: vec![Task::EndFunction, Task::Start(0, None)],
        scopes: vec![Scope::default()],
        open: Edges::default(),
        unmerged: None,
        depth: 0,
        arrived: vec![0; blocks.len()],
        is_case: vec![false; blocks.len()],
    };
    while let Some(task) = layout.tasks.pop() {
        layout.run(task);
        if layout.depth > DEEPEST {
            return None;
        }
    }
    Some(layout.routes)
}

/// Edges of the input that travel together.
#[derive(Default)]
struct Edges {
    /// Where they stand now. These lead to the same block, once it is known.
    exits: SmallVec<[Exit; 2]>,
    count: usize,
    /// Where those started that no test has had to tell apart yet.
    untested: SmallVec<[(Exit, Target); 2]>,
}

impl Edges {
    fn tested(exit: Exit, count: usize) -> Self {
        Self { exits: SmallVec::from_slice(&[exit]), count, untested: SmallVec::new() }
    }

    fn absorb(&mut self, mut other: Self) {
        if other.untested.len() > self.untested.len() {
            mem::swap(self, &mut other);
        }
        self.exits.extend(other.exits);
        self.untested.extend(other.untested);
        self.count += other.count;
    }
}

/// What open edges come to next, unless a guard turns them away.
type Next = Option<Target>;

enum Task {
    /// Starts a block that all open edges are for.
    Start(Node, Next),
    Follow(Node, Next),
    SecondArm {
        header: Node,
        arm: Node,
        next: Next,
    },
    /// `around` are the open edges that have passed by the arm that ends.
    EndSelection {
        header: Block,
        around: Edges,
    },
    Case {
        header: Node,
        case: Node,
        next: Next,
    },
    EndCase {
        falls_into: Option<Node>,
    },
    EndSwitch(Node),
    EndLoop {
        node: Node,
        header: Block,
    },
    EndFunction,
}

/// The function, a loop or a switch.
#[derive(Default)]
struct Scope {
    /// The header of the innermost loop, and the position of that loop's scope.
    level: Option<(Node, usize)>,
    switch: Option<Node>,
    depth: usize,
    breaks: Edges,
    continues: Edges,
    /// Blocks that would nest too deeply, and those that come after them. They follow at the scope's own depth.
    put_off: Vec<Node>,
}

/// How an edge leaves its block.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Way {
    Arm,
    Open,
    /// To the merge block of the scope at this position.
    Break(usize),
    Continue(usize),
}

struct Layout<'m, 'a> {
    module: &'m mut Module<'a>,
    nesting: &'m Nesting,
    /// A loop's header may be the merge block of the construct before.
    loops_from_merges: bool,
    routes: Routes,
    /// The next one last.
    tasks: Vec<Task>,
    scopes: Vec<Scope>,
    open: Edges,
    /// The construct that has just ended, with its continue target. The next block is its merge block.
    unmerged: Option<(Block, Option<Block>)>,
    depth: usize,
    /// How many of the edges into each block have been laid out.
    arrived: Vec<usize>,
    is_case: Vec<bool>,
    /// The hints that the input has on its back edges.
    unroll: Vec<Option<Unroll>>,
}

impl Layout<'_, '_> {
    fn run(&mut self, task: Task) {
        let scope = self.scopes.len() - 1;
        if self.depth == self.scopes[scope].depth && !self.scopes[scope].put_off.is_empty() {
            self.tasks.push(task);
            let put_off = mem::take(&mut self.scopes[scope].put_off);
            self.follow_with(&put_off, None);
            return;
        }
        match task {
            Task::Start(node, next) => self.start(node, next),
            Task::Follow(node, next) => self.follow(node, next),
            Task::SecondArm { header, arm, next } => self.second_arm(header, arm, next),
            Task::EndSelection { header, around } => {
                self.finish_merge();
                self.open.absorb(around);
                self.end_construct(header, None);
            }
            Task::Case { header, case, next } => {
                self.open.exits.push(self.exit(header, case));
                self.start(case, next);
            }
            Task::EndCase { falls_into } => self.end_case(falls_into),
            Task::EndSwitch(node) => self.end_scope(self.block(node), None),
            Task::EndLoop { node, header } => self.end_loop(node, header),
            Task::EndFunction => self.finish_merge(),
        }
    }

    fn block(&self, node: Node) -> Block {
        self.nesting.flow.blocks[node]
    }

    fn exit(&self, from: Node, to: Node) -> Exit {
        Exit { from: self.block(from), to: self.block(to) }
    }

    fn scope(&self) -> &Scope {
        &self.scopes[self.scopes.len() - 1]
    }

    /// Whether selections have used up the depth that this scope allows them.
    fn is_deep(&self) -> bool {
        let base = self.scope().depth;
        self.depth - base >= (COMFORTABLE_DEPTH.saturating_sub(base) / 2).max(1)
    }

    /// Puts `block` next, and leads the open exits there.
    fn enter(&mut self, block: Block) {
        self.routes.order.push(block);
        self.routes
            .diverted
            .extend(self.open.exits.drain(..).filter(|exit| exit.to != block).map(|exit| (exit, block)));
        if let Some((header, continue_target)) = self.unmerged.take() {
            self.module[header].merge = Some(match continue_target {
                Some(continue_target) => Merge::Loop { merge: block, continue_target },
                None => Merge::Selection { merge: block },
            });
        }
    }

    fn enter_new(&mut self, glue: Glue) -> Block {
        let block = self.module.add_block();
        self.routes.glue.push((block, glue));
        self.enter(block);
        block
    }

    /// Leads the open edges through a new block that only jumps.
    fn pass_through(&mut self) -> Block {
        let block = self.enter_new(Glue::Jump);
        self.open.exits.push(Exit::first(block));
        block
    }

    /// Tests the open edges in a new block. The `count` that pass stay open, and the rest are returned.
    fn test(&mut self, glue: Glue, count: usize) -> (Block, Edges) {
        let block = self.enter_new(glue);
        let all = mem::replace(&mut self.open, Edges::tested(Exit::first(block), count));
        self.routes.selected.extend(all.untested);
        (block, Edges::tested(Exit::second(block), all.count - count))
    }

    /// Gives the construct that has just ended a merge block of its own, as the next block cannot be that.
    fn finish_merge(&mut self) {
        match self.unmerged {
            Some(_) if self.open.exits.is_empty() => _ = self.enter_new(Glue::Unreachable),
            Some(_) => _ = self.pass_through(),
            None => {}
        }
    }

    fn end_construct(&mut self, header: Block, continue_target: Option<Block>) {
        self.unmerged = Some((header, continue_target));
        self.depth -= 1;
    }

    fn begin_scope(&mut self, level: Option<(Node, usize)>, switch: Option<Node>) {
        self.depth += 1;
        self.scopes.push(Scope { level, switch, depth: self.depth, ..Scope::default() });
    }

    fn end_scope(&mut self, header: Block, continue_target: Option<Block>) {
        self.open = self.scopes.pop().map(|scope| scope.breaks).unwrap_or_default();
        self.end_construct(header, continue_target);
    }

    /// Plans for `followers` to come before `next`, and returns what then comes first.
    fn follow_with(&mut self, followers: &[Node], mut next: Next) -> Next {
        for &follower in followers.iter().rev() {
            self.tasks.push(Task::Follow(follower, next));
            next = Some(Target::Block(follower));
        }
        next
    }

    fn follow(&mut self, node: Node, next: Next) {
        let entries = self.nesting.entries[node];
        let needs_guard = self.open.count != entries;
        if self.arrived[node] < entries || (needs_guard && self.is_deep()) {
            let scope = self.scopes.len() - 1;
            self.scopes[scope].put_off.push(node);
            return;
        }
        if needs_guard {
            let (header, around) = self.test(Glue::IsFor(node), entries);
            self.tasks.push(Task::EndSelection { header, around });
            self.depth += 1;
        }
        self.start(node, next);
    }

    fn start(&mut self, node: Node, mut next: Next) {
        let nesting = self.nesting;
        let block = self.block(node);
        if nesting.is_header(node) {
            if !self.loops_from_merges {
                self.finish_merge();
            }
            self.follow_with(nesting.after(node), next);
            self.begin_scope(Some((node, self.scopes.len())), None);
            next = Some(Target::Continue(node));
            let is_own_latch = nesting.loops[node].latch == Some(node);
            // A block opens one construct at most.
            let header = if !is_own_latch && self.opens_construct(node, next) { self.pass_through() } else { block };
            self.tasks.push(Task::EndLoop { node, header });
            if is_own_latch {
                self.enter(block);
                return;
            }
        }
        self.enter(block);
        self.open = Edges::default();
        match self.module.op(self.module.terminator(block)) {
            Op::Switch(_) => self.switch(node, next),
            _ if self.opens_construct(node, next) => self.selection(node, next),
            _ => {
                let next = self.follow_with(nesting.under(node), next);
                nesting.flow.graph.successors[node].iter().for_each(|&to| self.leave(node, to, next));
            }
        }
    }

    fn way(&self, from: Node, to: Node, next: Next) -> Way {
        let nesting = self.nesting;
        let scope = self.scope();
        let target = nesting.target(from, to);
        let leaves_switch = |switch| {
            !nesting.dominators.dominates(switch, to)
                || (nesting.dominators.parent(to) == Some(switch) && !self.is_case[to])
        };
        match (scope.level, target) {
            (Some((header, position)), _) if nesting.level(target) != Some(header) => Way::Break(position),
            (_, Target::Block(_)) if nesting.entries[to] == 1 && !self.is_deep() => Way::Arm,
            _ if next == Some(target) => Way::Open,
            (Some((_, position)), Target::Continue(_)) => Way::Continue(position),
            _ if scope.switch.is_some_and(leaves_switch) => Way::Break(self.scopes.len() - 1),
            _ => Way::Open,
        }
    }

    /// Whether the block's terminator needs a merge block. One that breaks or continues on one side
    /// does not, unless it has a hint to carry.
    fn opens_construct(&self, node: Node, next: Next) -> bool {
        let block = self.block(node);
        match (self.module.op(self.module.terminator(block)), &self.nesting.flow.graph.successors[node]) {
            (Op::Switch(_), _) => true,
            (_, &[then, otherwise]) => {
                let next = self.first_join(node).or(next);
                match [then, otherwise].map(|to| self.way(node, to, next)) {
                    [Way::Open, Way::Open] => false,
                    [Way::Arm | Way::Open, Way::Arm | Way::Open] => true,
                    [Way::Arm | Way::Open, _] | [_, Way::Arm | Way::Open] => self.module[block].hints.flatten.is_some(),
                    _ => false,
                }
            }
            _ => false,
        }
    }

    fn first_join(&self, node: Node) -> Next {
        self.nesting.under(node).iter().find(|&&child| self.nesting.entries[child] > 1).map(|&join| Target::Block(join))
    }

    /// The edge from `from` to `to`, as it leaves by `exit`.
    fn edge(&mut self, from: Node, to: Node, exit: Exit) -> Edges {
        let target = self.nesting.target(from, to);
        if let Target::Block(node) = target {
            self.arrived[node] += 1;
        }
        Edges { untested: SmallVec::from_slice(&[(exit, target)]), ..Edges::tested(exit, 1) }
    }

    fn send(&mut self, edge: Edges, way: Way) {
        match way {
            Way::Arm | Way::Open => self.open.absorb(edge),
            Way::Break(position) => self.scopes[position].breaks.absorb(edge),
            Way::Continue(position) => self.scopes[position].continues.absorb(edge),
        }
    }

    fn leave(&mut self, from: Node, to: Node, next: Next) {
        let edge = self.edge(from, to, self.exit(from, to));
        let way = self.way(from, to, next);
        self.send(edge, way);
    }

    fn selection(&mut self, node: Node, next: Next) {
        let nesting = self.nesting;
        let header = self.block(node);
        let &[then, otherwise] = &nesting.flow.graph.successors[node] else { return };
        let inner = self.first_join(node).or(next);
        let (first, second) = match [then, otherwise].map(|to| self.way(node, to, inner)) {
            [Way::Arm, Way::Arm]
                if inner == next && nesting.subtrees[otherwise].weight < nesting.subtrees[then].weight =>
            {
                (otherwise, then)
            }
            [Way::Arm, Way::Arm | Way::Open] => (then, otherwise),
            [Way::Open, Way::Arm] => (otherwise, then),
            _ => {
                self.follow_with(nesting.under(node), next);
                [then, otherwise].into_iter().for_each(|to| self.leave(node, to, inner));
                self.unmerged = Some((header, None));
                return;
            }
        };
        let joins: SmallVec<[Node; 4]> =
            nesting.under(node).iter().copied().filter(|&child| nesting.entries[child] > 1).collect();
        self.follow_with(&joins, next);
        let task = match self.way(node, second, inner) {
            Way::Arm => Task::SecondArm { header: node, arm: second, next: inner },
            _ => Task::EndSelection { header, around: self.edge(node, second, self.exit(node, second)) },
        };
        self.tasks.extend([task, Task::Start(first, inner)]);
        self.open = self.edge(node, first, self.exit(node, first));
        self.depth += 1;
    }

    fn second_arm(&mut self, node: Node, arm: Node, next: Next) {
        self.finish_merge();
        let edge = self.edge(node, arm, self.exit(node, arm));
        let header = self.block(node);
        let around = mem::replace(&mut self.open, edge);
        // After an arm that never comes back, the other is the merge block.
        if around.count == 0 {
            self.end_construct(header, None);
        } else {
            self.tasks.push(Task::EndSelection { header, around });
        }
        self.start(arm, next);
    }

    fn end_loop(&mut self, node: Node, header: Block) {
        let nesting = self.nesting;
        let position = self.scopes.len() - 1;
        let data = nesting.loops[node];
        self.finish_merge();
        self.open.absorb(mem::take(&mut self.scopes[position].continues));
        let back_edge = match data.latch {
            Some(latch) => {
                if latch != node {
                    self.enter(self.block(latch));
                }
                for &to in nesting.flow.graph.successors[latch].iter().filter(|&&to| to != node) {
                    self.leave(latch, to, None);
                }
                self.exit(latch, node)
            }
            None => Exit::first(self.enter_new(Glue::Jump)),
        };
        self.routes.diverted.insert(back_edge, header);
        let latches =
            nesting.flow.graph.predecessors[node].iter().filter(|&&from| nesting.dominators.dominates(node, from));
        self.module[header].hints.unroll = latches.into_iter().find_map(|&latch| self.unroll[latch].take());
        self.end_scope(header, Some(back_edge.from));

        // Edges that leave the outer loop too break again at once.
        let Some((_, outer)) = self.scope().level.filter(|_| data.exits_through > 0) else { return };
        let rest = if data.exits_through == self.open.count {
            self.finish_merge();
            Edges::default()
        } else {
            self.test(Glue::Leaves(data.depth - 1), data.exits_through).1
        };
        self.scopes[outer].breaks.absorb(mem::replace(&mut self.open, rest));
    }
}
