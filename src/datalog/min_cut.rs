//! The local minimum cut, as an aggregator.
//!
//! For each losing type in turn, its votes are sources, votes for a variable's current type are sinks,
//! and flows between variables of one type are arcs. What the sources still reach once no more gets
//! through takes the new type. That region is the smallest minimum cut, which is unique, so the order
//! of the input cannot change it.

use std::vec;

use cranelift_entity::EntityRef;

use super::aggregators::Weight;
use super::type_table::TypeTable;
use super::var::Var;
use crate::ir::{Map, Type};

/// How many arcs the searches may visit, for each term and in any case.
const BUDGET_PER_TERM: usize = 200;
const LEAST_BUDGET: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Term {
    Start(Var, Type),
    Vote(Var, Type, Weight),
    Flow(Var, Var, Weight),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    Moved(Var, Type),
    OverBudget,
}

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Node {
    ty: Type,
    has_moved: bool,
    /// The weight of its votes for `ty`.
    sink: u64,
    /// How much of that this round has used up.
    drained: u64,
    /// Takes the new type at the end of this round.
    is_taken: bool,
    first_arc: u32,
    /// The search that last saw it, and the arc by which that came.
    seen: u32,
    via: u32,
}

/// One direction of a flow. The other is at `index ^ 1`.
#[derive(Clone, Copy)]
struct Arc {
    to: u32,
    next: u32,
    weight: u64,
    residual: u64,
}

struct Network {
    nodes: Vec<Node>,
    arcs: Vec<Arc>,
    /// What a round has changed, to undo at its end.
    used_arcs: Vec<u32>,
    used_sinks: Vec<u32>,
    queue: Vec<u32>,
    searches: u32,
    budget: usize,
}

pub fn min_cut<'r, I>(types: TypeTable<'_>) -> impl Fn(I) -> vec::IntoIter<Outcome>
where
    I: Iterator<Item = (&'r Term,)>,
{
    move |terms| {
        let terms: Vec<Term> = terms.map(|term| *term.0).collect();
        let (mut network, losers) = Network::new(&terms);
        let total = |votes: &[(u32, u64)]| votes.iter().map(|vote| vote.1).sum::<u64>();
        let mut losers: Vec<_> = losers.into_iter().map(|(ty, votes)| (total(&votes), ty, votes)).collect();
        losers.sort_unstable_by(|a, b| b.0.cmp(&a.0).then_with(|| types.order(b.1, a.1)));
        let is_done = losers.iter().all(|(_, ty, votes)| network.round(*ty, votes).is_some());
        let moved = network.nodes.iter().enumerate().filter(|(_, node)| node.has_moved);
        let outcomes = moved.map(|(index, node)| Outcome::Moved(Var::new(index), node.ty));
        outcomes.chain((!is_done).then_some(Outcome::OverBudget)).collect::<Vec<_>>().into_iter()
    }
}

impl Network {
    /// The network, and the votes for each losing type.
    fn new(terms: &[Term]) -> (Self, Map<Type, Vec<(u32, u64)>>) {
        let idle = Node {
            ty: Type::VOID,
            has_moved: false,
            sink: 0,
            drained: 0,
            is_taken: false,
            first_arc: NONE,
            seen: 0,
            via: NONE,
        };
        let mut nodes = Vec::new();
        let mut arcs = Vec::new();
        let mut losers = Map::<_, Vec<_>>::default();
        for &term in terms {
            if let Term::Start(var, ty) = term {
                nodes.resize(nodes.len().max(var.index() + 1), idle);
                nodes[var.index()].ty = ty;
            }
        }
        for &term in terms {
            match term {
                Term::Start(..) => {}
                Term::Vote(var, ty, weight) if nodes[var.index()].ty == ty => {
                    nodes[var.index()].sink += u64::from(weight);
                }
                Term::Vote(var, ty, weight) => losers.entry(ty).or_default().push((var.as_u32(), weight.into())),
                Term::Flow(a, b, weight) => {
                    for (from, to) in [(a, b), (b, a)] {
                        let next = std::mem::replace(&mut nodes[from.index()].first_arc, arcs.len() as u32);
                        arcs.push(Arc { to: to.as_u32(), next, weight: weight.into(), residual: weight.into() });
                    }
                }
            }
        }
        let budget = LEAST_BUDGET + BUDGET_PER_TERM * terms.len();
        let used_arcs = Default::default();
        let used_sinks = Default::default();
        let queue = Default::default();
        (Self { nodes, arcs, used_arcs, used_sinks, queue, searches: 0, budget }, losers)
    }

    /// Moves to `ty` whatever is cheaper so. `None` if the budget ran out.
    fn round(&mut self, ty: Type, votes: &[(u32, u64)]) -> Option<()> {
        let mut taken = Vec::new();
        for &(source, mut excess) in votes {
            while excess > 0 && !self.nodes[source as usize].is_taken {
                match self.nearest_sink(source)? {
                    Some(sink) => excess -= self.push(source, sink, excess),
                    None => {
                        self.queue.iter().for_each(|&node| self.nodes[node as usize].is_taken = true);
                        taken.append(&mut self.queue);
                    }
                }
            }
        }
        for node in self.used_sinks.drain(..) {
            self.nodes[node as usize].drained = 0;
        }
        for arc in self.used_arcs.drain(..).flat_map(|arc| [arc, arc ^ 1]) {
            self.arcs[arc as usize].residual = self.arcs[arc as usize].weight;
        }
        for &node in &taken {
            self.nodes[node as usize].sink = 0;
        }
        for &(source, weight) in votes {
            let node = &mut self.nodes[source as usize];
            node.sink += if node.is_taken { weight } else { 0 };
        }
        for node in taken {
            let node = &mut self.nodes[node as usize];
            node.ty = ty;
            node.has_moved = true;
            node.is_taken = false;
        }
        Some(())
    }

    /// Searches breadth-first, and leaves in `queue` all that it saw. `None` if the budget ran out.
    fn nearest_sink(&mut self, source: u32) -> Option<Option<u32>> {
        self.searches += 1;
        self.queue.clear();
        self.queue.push(source);
        let start = &mut self.nodes[source as usize];
        start.seen = self.searches;
        if start.drained < start.sink {
            return Some(Some(source));
        }
        let ty = start.ty;
        let mut position = 0;
        while let Some(&from) = self.queue.get(position) {
            position += 1;
            let mut index = self.nodes[from as usize].first_arc;
            while let Some(&arc) = self.arcs.get(index as usize) {
                self.budget = self.budget.checked_sub(1)?;
                let node = &mut self.nodes[arc.to as usize];
                if arc.residual > 0 && node.ty == ty && !node.is_taken && node.seen != self.searches {
                    node.seen = self.searches;
                    node.via = index;
                    if node.drained < node.sink {
                        return Some(Some(arc.to));
                    }
                    self.queue.push(arc.to);
                }
                index = arc.next;
            }
        }
        Some(None)
    }

    /// Sends as much of `excess` as fits along the way that the last search found.
    fn push(&mut self, source: u32, sink: u32, excess: u64) -> u64 {
        let start = self.used_arcs.len();
        let mut at = sink;
        while at != source {
            let via = self.nodes[at as usize].via;
            self.used_arcs.push(via);
            at = self.arcs[via as usize ^ 1].to;
        }
        let way = &self.used_arcs[start..];
        let end = &mut self.nodes[sink as usize];
        let amount = way.iter().map(|&arc| self.arcs[arc as usize].residual).fold(excess, u64::min);
        let amount = amount.min(end.sink - end.drained);
        end.drained += amount;
        self.used_sinks.push(sink);
        for &arc in way {
            self.arcs[arc as usize].residual -= amount;
            self.arcs[arc as usize ^ 1].residual += amount;
        }
        amount
    }
}
