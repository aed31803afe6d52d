//! Joins pointers into classes that each have one layout, as `rules/types/structs.rs` describes.
//!
//! Like DSA, a class has a variable for each pointer field, and joining two classes joins those. Unlike it, a join
//! whose fields clash is refused, and nothing collapses. The flows around one pointer are judged together, as a star:
//! where they disagree with one another, that pointer is a `void *` or a base, and joins none of them.

use std::cmp::Reverse;

use cranelift_entity::SecondaryMap;

use crate::datalog::layouts::{Flow, Layout};
use crate::datalog::var::Var;
use crate::infer::solve::unify::Classes;
use crate::ir::{Map, Set};
use crate::rules::types::structs::POLICY;

/// How often the flows are tried for each size of layout. Each try carries a struct one call or load further.
const TRIES: usize = 12;

#[derive(Clone, Default)]
pub struct Class {
    pub layout: Layout,
    /// The record that all of the class point at. Two records never join.
    pub record: Option<Var>,
    /// A divisor of the distance between the elements of its arrays, or 0.
    pub stride: u64,
    /// By offset, the variable of the pointers that are kept there.
    pub contents: Map<i64, Var>,
    /// By offset, a pointer to there.
    interiors: Map<i64, Var>,
}

impl Class {
    pub fn is_empty(&self) -> bool {
        self.record.is_none() && self.layout.cells().is_empty()
    }

    fn weight(&self) -> usize {
        if self.record.is_some() { usize::MAX } else { self.layout.weight() }
    }

    pub fn add_stride(&mut self, mut bytes: u64) {
        while bytes != 0 {
            (self.stride, bytes) = (bytes, self.stride % bytes);
        }
    }

    fn fits(&self, other: &Self) -> bool {
        let [known, other] = if self.weight() >= other.weight() { [self, other] } else { [other, self] };
        let takes_stride = |class: &Self, stride: u64| match class.layout.size {
            _ if stride == 0 || stride == class.stride => true,
            Some(size) => stride.is_multiple_of(size),
            None => {
                class.layout.folded(stride).is_some()
                    && (class.record.is_none() || class.layout.cells().iter().all(|it| it.end() <= stride))
            }
        };
        let have_one_stride = || takes_stride(known, other.stride) && takes_stride(other, known.stride);
        other.record.is_none() && known.layout.admits(&other.layout, &POLICY) && have_one_stride()
    }
}

pub struct Joiner {
    roots: Classes,
    /// By root. Most pointers have none.
    classes: SecondaryMap<Var, Option<Box<Class>>>,
    flows: Vec<(Var, Var, Flow)>,
    /// Pairs that are one variable of the program, and still to be joined.
    congruent: Vec<(Var, Var)>,
}

impl Joiner {
    pub fn new(variables: usize, flows: Vec<(Var, Var, Flow)>) -> Self {
        Self { roots: Classes::new(variables), classes: SecondaryMap::new(), flows, congruent: Vec::new() }
    }

    pub fn root(&mut self, var: Var) -> Var {
        self.roots.root(var)
    }

    pub fn class(&mut self, var: Var) -> &mut Class {
        let root = self.root(var);
        self.classes[root].get_or_insert_default()
    }

    /// Each class that anything is known of, by its root.
    pub fn finish(self) -> (Classes, SecondaryMap<Var, Option<Box<Class>>>) {
        (self.roots, self.classes)
    }

    /// Notes that the pointer at `offset` behind `holder` is loaded as `value`, or stored from it.
    pub fn exchange(&mut self, holder: Var, offset: i64, value: Var, is_load: bool) {
        let root = self.root(holder);
        let contents = &mut self.classes[root].get_or_insert_default().contents;
        let content = *contents.entry(offset).or_insert_with(|| self.roots.add());
        self.flows.push(if is_load { (content, value, Flow::Copy) } else { (value, content, Flow::Merge) });
    }

    pub fn add_interior(&mut self, base: Var, offset: i64, inner: Var) {
        let first = *self.class(base).interiors.entry(offset).or_insert(inner);
        self.congruent.push((first, inner));
    }

    /// Drops the flows of `pointers`, and forgets their accesses.
    pub fn isolate(&mut self, pointers: &Set<Var>) {
        self.flows.retain(|flow| !pointers.contains(&flow.0) && !pointers.contains(&flow.1));
        pointers.iter().for_each(|&pointer| self.classes[pointer] = None);
    }

    fn known(&self, root: Var) -> Option<&Class> {
        self.classes[root].as_deref().filter(|class| !class.is_empty())
    }

    fn fit(&self, a: Var, b: Var) -> bool {
        self.known(a).zip(self.known(b)).is_none_or(|(a, b)| a.fits(b))
    }

    /// Joins the classes of `a` and `b` unless they clash.
    pub fn try_join(&mut self, a: Var, b: Var) -> bool {
        let [a, b] = [a, b].map(|var| self.root(var));
        if a == b || !self.fit(a, b) {
            return false;
        }
        // A union in memory can lead a stranger here. Only a pointer that is claimed for a record fills its gaps.
        for [record, other] in [[a, b], [b, a]] {
            if self.known(record).is_some_and(|class| class.record.is_some() && class.layout.is_declared()) {
                self.classes[other].iter_mut().for_each(|class| class.layout = Layout::default());
            }
        }
        self.join(a, b)
    }

    /// Joins `pointer` with a `record` that is claimed for it, unless they clash.
    pub fn try_claim(&mut self, record: Var, pointer: Var) -> bool {
        let [a, b] = [record, pointer].map(|var| self.root(var));
        self.fit(a, b) && self.join(a, b)
    }

    /// Joins the classes of `a` and `b` whatever their fields, unless both are records.
    pub fn join(&mut self, a: Var, b: Var) -> bool {
        let [a, b] = [a, b].map(|var| self.root(var));
        if a == b || [a, b].iter().all(|&root| self.known(root).is_some_and(|class| class.record.is_some())) {
            return false;
        }
        self.roots.join(a, b);
        let joined = match (self.classes[a].take(), self.classes[b].take()) {
            (Some(a), Some(b)) if a.weight() >= b.weight() => Some(self.merge(a, *b)),
            (Some(a), Some(b)) => Some(self.merge(b, *a)),
            (a, b) => a.or(b),
        };
        let root = self.root(a);
        self.classes[root] = joined;
        true
    }

    fn merge(&mut self, mut kept: Box<Class>, other: Class) -> Box<Class> {
        kept.layout.absorb(&other.layout);
        kept.add_stride(other.stride);
        for (kept, mut other) in [(&mut kept.contents, other.contents), (&mut kept.interiors, other.interiors)] {
            if other.len() > kept.len() {
                std::mem::swap(kept, &mut other);
            }
            self.congruent.extend(other.into_iter().map(|(offset, var)| (*kept.entry(offset).or_insert(var), var)));
        }
        kept
    }

    fn close(&mut self) {
        while let Some((a, b)) = self.congruent.pop() {
            self.try_join(a, b);
        }
    }

    pub fn run(&mut self) {
        self.close();
        for least_weight in (0..=POLICY.telling_fields).rev() {
            for _ in 0..TRIES {
                let outward = self.join_stars(true, least_weight);
                if !(self.join_stars(false, least_weight) || outward) {
                    break;
                }
            }
        }
        (0..3).for_each(|_| self.inherit());
        // A pointer that steps into its own class walks an array.
        for root in self.classes.keys().collect::<Vec<_>>() {
            let Some(class) = &mut self.classes[root] else { continue };
            let steps = class.interiors.iter().filter(|&(_, &inner)| self.roots.root(inner) == root);
            Vec::from_iter(steps.map(|(offset, _)| offset.unsigned_abs()))
                .into_iter()
                .for_each(|step| class.add_stride(step));
        }
    }

    /// Tries the copies of each pointer and all that an unknown one goes to, or else all that comes into each pointer.
    fn join_stars(&mut self, is_outward: bool, least_weight: usize) -> bool {
        let mut rays = Vec::new();
        let mut flows = std::mem::take(&mut self.flows);
        flows.retain_mut(|(from, to, how)| {
            [*from, *to] = [*from, *to].map(|var| self.root(var));
            let source = self.known(*from);
            let is_useful = self.known(*to).is_some() || *how == Flow::Copy && source.is_some();
            if from != to && is_useful && is_outward == (*how == Flow::Copy || source.is_none()) {
                rays.push(if is_outward { (*from, *to) } else { (*to, *from) });
            }
            from != to
        });
        self.flows = flows;
        rays.sort_unstable();
        let mut has_joined = false;
        for star in rays.chunk_by(|a, b| a.0 == b.0) {
            has_joined |= self.join_star(star, is_outward, least_weight);
            self.close();
        }
        has_joined
    }

    fn join_star(&mut self, star: &[(Var, Var)], is_outward: bool, least_weight: usize) -> bool {
        let centre = self.root(star[0].0);
        let weight = |this: &Self, root| this.known(root).map_or(0, Class::weight);
        let centre_weight = weight(self, centre);
        if !is_outward && centre_weight < least_weight {
            return false;
        }
        let mut ends: Vec<Var> = star.iter().map(|ray| self.root(ray.1)).filter(|&end| end != centre).collect();
        ends.sort_unstable();
        let mut ends: Vec<(Var, usize)> = ends.chunk_by(|a, b| a == b).map(|same| (same[0], same.len())).collect();
        ends.sort_by_key(|&(end, flows)| Reverse((flows, weight(self, end))));
        if centre_weight < POLICY.telling_fields && !self.agree(centre, &mut ends, least_weight) {
            return false;
        }
        let mut has_joined = false;
        for (end, _) in ends {
            let end = self.root(end);
            let centre = self.root(centre);
            let is_due = match self.known(end) {
                Some(class) => {
                    !is_outward || class.weight() >= least_weight || weight(self, centre) >= POLICY.telling_fields
                }
                None => least_weight == 0,
            };
            has_joined |= is_due && self.try_join(centre, end);
        }
        has_joined
    }

    /// Whether enough of `ends` can be one struct with `centre`. Only those are left.
    fn agree(&self, centre: Var, ends: &mut Vec<(Var, usize)>, least_weight: usize) -> bool {
        if let [(end, _)] = ends[..] {
            return self.fit(centre, end);
        }
        let outline = |class: &Class| Class {
            layout: class.layout.clone(),
            record: class.record,
            stride: class.stride,
            ..Class::default()
        };
        let mut all = self.known(centre).map(outline).unwrap_or_default();
        let mut flows = [0; 2];
        let mut structs = 0;
        ends.retain(|&(end, count)| {
            let Some(class) = self.known(end) else { return true };
            let fits = all.fits(class);
            flows[usize::from(fits)] += count;
            structs += usize::from(fits && class.weight() > 0);
            if fits && class.record.is_some() {
                all = outline(class);
            } else if fits {
                all.layout.absorb(&class.layout);
            }
            fits
        });
        // A first member is no reason to take two containers for one.
        let is_bridge = least_weight == 0 && structs > 1 && self.known(centre).is_some_and(|class| class.weight() == 0);
        100 * flows[1] >= POLICY.agreeing_share * (flows[0] + flows[1]) && !is_bridge
    }

    /// Gives each argument the fields of its parameter, where the two have stayed apart.
    fn inherit(&mut self) {
        let mut calls: Vec<_> =
            self.flows.iter().filter(|flow| flow.2 == Flow::Argument).map(|flow| (flow.0, flow.1)).collect();
        calls.iter_mut().for_each(|call| *call = (self.roots.root(call.0), self.roots.root(call.1)));
        calls.sort_unstable();
        calls.dedup();
        for (argument, parameter) in calls {
            let Some((own, base)) = self.known(argument).zip(self.known(parameter)) else { continue };
            let is_base = match (own.layout.size, base.layout.size) {
                (Some(own), Some(base)) => base <= own,
                _ => own.record.is_none() && base.record.is_none(),
            };
            if argument != parameter && is_base && own.layout.admits(&base.layout, &POLICY) {
                let inherited = base.layout.clone();
                self.class(argument).layout.absorb(&inherited);
            }
        }
    }
}
