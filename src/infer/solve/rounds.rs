//! Solves a program as it is written, in rounds; `rules/types/generic.rs` says why.
//!
//! A round merges each variable of the program with its copies, runs `offsets`, `casts` and
//! `decide` on the groups, and lets `generic` say what the next round should know. Unification here is
//! never structural, because one cast would join all that lies behind its two sides. Each round
//! joins what is behind the pointers that came out alike, and so reaches one star further.

use std::mem::take;

use cranelift_entity::SecondaryMap;

use super::unify::Classes;
use super::{Flow, Grounds, Link, Solution, Vote, load};
use crate::config::profile::Profile;
use crate::datalog::min_cut::Outcome;
use crate::datalog::program::filled;
use crate::datalog::provenance::Rule;
use crate::datalog::var::Var;
use crate::ir::{Map, Module, Place, Set, Type, Value};
use crate::rules::extension::Facts;
use crate::rules::types::casts::Casts;
use crate::rules::types::decide::Decide;
use crate::rules::types::evidence::Evidence;
use crate::rules::types::generic::Generic;
use crate::rules::types::generic::ROUNDS;
use crate::rules::types::grouping::Grouping;
use crate::rules::types::offsets::Offsets;
use crate::rules::types::source::Source;
use crate::rules::types::weight::Weight;

/// What every round starts from.
struct Start<'a, W: Rule> {
    evidence: Evidence<'a, W>,
    place: Vec<(Var, Var, Value)>,
    copy: Vec<Link<W>>,
    same: Vec<Link<W>>,
    /// Objects and named fields, which cannot be generic.
    is_fixed: SecondaryMap<Var, bool>,
    variables: usize,
}

/// What one round has learnt for the next. It names variables, not groups, which change.
struct Lessons<W> {
    takes_any: Vec<(Var,)>,
    gives_any: Vec<(Var,)>,
    verdict: Vec<(Var, Type, Weight, W)>,
    expects: Vec<(Var, Type)>,
    inherits: Vec<(Var, Type, Weight, W)>,
    same: Vec<Link<W>>,
    flow: Vec<Flow<W>>,
    /// For each variable, one that stands for all that came out alike and flow together.
    regions: Vec<Var>,
    /// By region: the variable of the pointers that it is the address of. These follow all other variables.
    cells: Map<Var, Var>,
    function_parts: Map<(Var, u32), Var>,
}

/// What the last round found, by group.
#[derive(Clone, Copy)]
struct Chosen<'c> {
    groups: &'c [Var],
    pointee: &'c [(Var, Type)],
    content: &'c [(Var, Var, Value)],
}

pub(super) fn solve<W: Rule>(
    module: &Module<'_>,
    facts: Facts<'_>,
    solution: &mut Solution,
    profile: &Profile<'_>,
) -> Grounds<W> {
    let start = Start::new(module, facts, solution, profile);
    let (verdict, expects, inherits, same, flow, takes_any, gives_any, cells, function_parts) = Default::default();
    let regions = Classes::new(start.variables).roots();
    let mut lessons =
        Lessons { takes_any, gives_any, verdict, expects, inherits, same, flow, regions, cells, function_parts };
    for _ in 1..ROUNDS {
        let (grounds, generic) = start.round(module, lessons, None, profile);
        lessons = start.learn(module, generic, grounds, profile);
    }
    start.round(module, lessons, Some(solution), profile).0
}

impl<'a, W: Rule> Start<'a, W> {
    fn new(module: &Module<'_>, mut facts: Facts<'a>, solution: &mut Solution, profile: &Profile<'_>) -> Self {
        let mut source = Source::<W>::default();
        load!(source, facts);
        source.run();
        profile.report(module, &source);

        // What an unknown address holds gets a variable at each access, until the addresses' regions are known.
        for &(site, pointer, value, is_load, weight, why) in &source.via_unknown {
            let inner = solution.variables.fresh();
            source.holds.push((pointer, inner, site, why));
            match is_load {
                true => source.copy.push((value, inner, site, why)),
                false => source.flow.push((value, inner, weight, site, why)),
            }
        }
        // `evidence` gets only the instructions that `source` has not accounted for.
        (source.transfer, source.received) = Default::default();
        let needless: SecondaryMap<Value, bool> = source.needless.iter().map(|row| (row.0, true)).collect();
        source.load.retain(|row| !needless[row.0]);
        source.store.retain(|row| !needless[row.0]);

        let mut evidence = Evidence::default();
        crate::__with_facts!(crate::__swap, evidence, source: types vote flow holds suppressed);
        evidence.run();
        profile.report(module, &evidence);
        // The rounds need only these rows, and none of the indices.
        let evidence = filled!(Evidence {
            types: evidence.types,
            field_variable: evidence.field_variable,
            object: evidence.object,
            address: evidence.address,
            used_as_handle: evidence.used_as_handle,
            signature: evidence.signature,
            untyped: evidence.untyped,
            vote: evidence.vote,
            flow: evidence.flow,
            holds: evidence.holds,
        });
        Self {
            evidence,
            is_fixed: source.fixed.iter().map(|row| (row.0, true)).collect(),
            place: source.place,
            copy: source.copy,
            same: source.same,
            variables: solution.variables.count(),
        }
    }

    /// Returns the grounds, and the program that learns from the round. The last round has a `solution` to fill in.
    fn round(
        &self,
        module: &Module<'_>,
        mut lessons: Lessons<W>,
        solution: Option<&mut Solution>,
        profile: &Profile<'_>,
    ) -> (Grounds<W>, Generic<'a, W>) {
        let (evidence, count) = (&self.evidence, self.variables + lessons.cells.len());
        let types = || evidence.types.clone();
        for list in [&mut lessons.takes_any, &mut lessons.gives_any] {
            list.extend(evidence.untyped.iter().map(|row| (row.1,)));
        }
        lessons.same.extend(&self.same);
        let (copy, gives_any, same) = (self.copy.clone(), lessons.gives_any.clone(), take(&mut lessons.same));
        let mut grouping = filled!(Grouping { copy, gives_any, same });
        grouping.run();
        profile.report(module, &grouping);
        let Grouping { same, parted, .. } = rows_of(grouping);

        let mut classes = Classes::new(count);
        same.iter().for_each(|&(a, b, ..)| classes.join(a, b));
        let groups = classes.roots();
        let group = |var: Var| groups[var.as_u32() as usize];
        let leaders: Vec<Var> = (0..count as u32).map(Var::from_u32).filter(|&var| group(var) == var).collect();
        let rows = |mut classes: Classes| leaders.iter().map(|&var| (var, classes.root(var))).collect();
        let regions = (0..).map(Var::from_u32).zip(&lessons.regions);
        regions.filter(|&(var, &region)| var != region).for_each(|(var, &region)| classes.join(var, region));

        let mut own_votes: Vec<Vote<W>> = evidence.vote.iter().map(|&(a, b, c, d, e)| (group(a), b, c, d, e)).collect();
        let inherited = distinct(lessons.inherits.iter().map(|&(var, ty, weight, why)| (group(var), ty, weight, why)));
        let inherited = inherited.into_iter().map(|(var, ty, weight, why)| (var, ty, weight, Place::NOWHERE.0, why));
        let mut offsets = filled!(Offsets {
            types: types(),
            field_variable: evidence.field_variable.clone(),
            pointer_object: self.place.iter().map(|&(pointer, inner, site)| (site, group(pointer), inner)).collect(),
            address: evidence
                .address
                .iter()
                .map(|&(site, base, to, offset)| (site, group(base), group(to), offset))
                .collect(),
            vote: own_votes.iter().copied().chain(inherited).collect(),
            holds: evidence
                .holds
                .iter()
                .map(|&(pointer, inner, site, why)| (group(pointer), inner, site, why))
                .collect(),
            class: rows(classes)
        });
        offsets.run();
        profile.report(module, &offsets);
        let Offsets { address, own_frame, mut ballot, more_flow, known_content, .. } = rows_of(offsets);

        let edges = [&evidence.flow, &parted, &lessons.flow, &more_flow].into_iter().flatten();
        let mut casts = filled!(Casts {
            types: types(),
            drawn_flow: edges
                .map(|&(a, b, c, d, e)| (group(a), group(b), c, d, e))
                .filter(|edge| edge.0 != edge.1)
                .collect(),
            address,
            own_frame,
            takes_any: distinct(lessons.takes_any.iter().map(|row| (group(row.0),))),
            gives_any: distinct(lessons.gives_any.iter().map(|row| (group(row.0),))),
            expects: distinct(lessons.expects.iter().map(|&(var, ty)| (group(var), ty)))
        });
        casts.run();
        profile.report(module, &casts);
        let Casts { drawn_flow, flow, dropped, .. } = rows_of(casts);

        let verdicts = distinct(lessons.verdict.iter().map(|&(var, ty, weight, why)| (group(var), ty, weight, why)));
        ballot.extend(verdicts.into_iter().map(|(var, ty, weight, why)| (var, ty, weight, Place::NOWHERE.0, why)));
        let mut classes = Classes::new(count);
        flow.iter().for_each(|&(a, b, ..)| classes.join(a, b));
        let mut decide = filled!(Decide {
            types: types(),
            class: rows(classes),
            ballot,
            flow,
            object: evidence.object.iter().copied().filter(|row| group(row.1) == row.1).collect(),
            used_as_handle: evidence.used_as_handle.iter().map(|&(site, var, ty)| (site, group(var), ty)).collect()
        });
        decide.run();
        profile.report(module, &decide);

        if let Some(solution) = solution {
            let chosen = Chosen { groups: &groups, pointee: &decide.pointee, content: &known_content };
            self.answer(chosen, lessons, solution);
            solution.is_cut_short = decide.outcome.contains(&(Outcome::OverBudget,));
        }

        own_votes.retain(|vote| !self.is_fixed[vote.0]);
        let generic =
            filled!(Generic { types: types(), drawn_flow, vote: own_votes, pointee: decide.pointee, known_content });
        (Grounds { groups, same, ballots: decide.ballot, flows: decide.flow, dropped }, generic)
    }

    fn answer(&self, Chosen { groups, pointee, content }: Chosen<'_>, lessons: Lessons<W>, solution: &mut Solution) {
        let (answers, group) = (&mut solution.answers, |var: Var| groups[var.as_u32() as usize]);
        let functions: Set<Var> = lessons.function_parts.keys().map(|key| key.0).collect();
        answers.resize(groups.len());
        for (var, &region) in (0..).map(Var::from_u32).zip(&lessons.regions) {
            let answer = &mut answers[group(var)];
            answer.content = answer.content.expand().or(lessons.cells.get(&region).copied()).into();
            answer.function = answer.function.expand().or(functions.get(&region).copied()).into();
        }
        content.iter().for_each(|&(var, inner, _)| answers[var].content = inner.into());
        pointee.iter().for_each(|&(var, ty)| answers[var].pointee = ty.into());
        (0..groups.len() as u32).map(Var::from_u32).for_each(|var| answers[var] = answers[group(var)]);
        self.evidence.object.iter().for_each(|&(_, var, ty)| answers[var].pointee = ty.into());
        solution.function_parts = lessons.function_parts;
    }

    fn learn(
        &self,
        module: &Module<'_>,
        mut generic: Generic<'a, W>,
        grounds: Grounds<W>,
        profile: &Profile<'_>,
    ) -> Lessons<W> {
        generic.group = (0..self.variables as u32).map(Var::from_u32).zip(grounds.groups.iter().copied()).collect();
        (generic.flow, generic.holds, generic.signature) =
            (grounds.flows, self.evidence.holds.clone(), self.evidence.signature.clone());
        generic.copy.clone_from(&self.copy);
        generic.run();
        profile.report(module, &generic);

        let mut classes = Classes::new(grounds.groups.len());
        generic.agree.iter().for_each(|&(a, b)| classes.join(a, b));
        let mut regions = classes.roots();
        let region = |var: Var| regions[var.as_u32() as usize];
        let (mut same, mut flow, mut cells, mut function_parts) =
            (generic.same, Vec::new(), Map::default(), Map::default());
        let mut cell = |pointer| {
            let next = Var::from_u32((self.variables + cells.len()) as u32);
            *cells.entry(region(pointer)).or_insert(next)
        };
        same.extend(generic.holds_unknown.iter().map(|&(pointer, inner, site, why)| (inner, cell(pointer), site, why)));
        flow.extend(
            generic
                .holds_known
                .iter()
                .map(|&(pointer, inner, weight, site, why)| (inner, cell(pointer), weight, site, why)),
        );
        for &(pointer, position, part, site, why) in &generic.function_part {
            let first = *function_parts.entry((region(pointer), position)).or_insert(part);
            same.push((part, first, site, why));
        }
        regions.truncate(self.variables);
        let Generic { takes_any, gives_any, verdict, expects, inherits, .. } = generic;
        Lessons { takes_any, gives_any, verdict, expects, inherits, same, flow, regions, cells, function_parts }
    }
}

/// Hands a program that has run to a pattern, so that all which the pattern leaves is freed at once.
/// The next program then reuses that memory, where fresh pages would cost a quarter of the time.
fn rows_of<P>(program: P) -> P {
    program
}

fn distinct<T: Eq + std::hash::Hash + Copy>(rows: impl Iterator<Item = T>) -> Vec<T> {
    let mut seen = Set::default();
    rows.filter(|&row| seen.insert(row)).collect()
}
