//! Solves a program as it is written, in rounds; `rules/types/generic.rs` says why.
//!
//! A round merges each variable of the program with its copies, runs `offsets`, `casts` and
//! `decide` on the groups, and lets `generic` say what the next round should know. Unification here is
//! never structural, because one cast would join all that lies behind its two sides. Each round
//! joins what is behind the pointers that came out alike, and so reaches one star further.

use std::mem::take;

use cranelift_entity::SecondaryMap;

use super::unify::Classes;
use super::{Flow, Goal, Link, Provenance, Solution, Vote, load};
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
use crate::rules::types::support::Support;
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
    nameless: Vec<(Type,)>,
}

/// What one round has learnt for the next. It names variables, not groups, which change.
struct Feedback<W> {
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
    nameless: &[Type],
    solution: &mut Solution,
    profile: &Profile<'_>,
) -> Provenance<W> {
    let start =
        Start { nameless: nameless.iter().map(|&ty| (ty,)).collect(), ..Start::new(module, facts, solution, profile) };
    let verdict = Default::default();
    let expects = Default::default();
    let inherits = Default::default();
    let same = Default::default();
    let flow = Default::default();
    let takes_any = Default::default();
    let gives_any = Default::default();
    let cells = Default::default();
    let function_parts = Default::default();
    let regions = Classes::new(start.variables).roots();
    let mut feedback =
        Feedback { takes_any, gives_any, verdict, expects, inherits, same, flow, regions, cells, function_parts };
    for round in 1..ROUNDS {
        let (provenance, generic) = start.round(module, feedback, None, profile);
        feedback = start.learn(module, generic, provenance, round + 1 == ROUNDS, profile);
    }
    start.round(module, feedback, Some(solution), profile).0
}

impl<'a, W: Rule> Start<'a, W> {
    fn new(module: &Module<'_>, mut facts: Facts<'a>, solution: &mut Solution, profile: &Profile<'_>) -> Self {
        let mut source = Source::<W>::default();
        load!(source, facts);
        drop(facts);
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
            nameless: Vec::new(),
        }
    }

    /// Returns the grounds, and the program that learns from the round. The last round has a `solution` to fill in.
    fn round(
        &self,
        module: &Module<'_>,
        mut feedback: Feedback<W>,
        solution: Option<&mut Solution>,
        profile: &Profile<'_>,
    ) -> (Provenance<W>, Generic<'a, W>) {
        let evidence = &self.evidence;
        let is_last = solution.is_some();
        let count = self.variables + feedback.cells.len();
        let types = || evidence.types.clone();
        for list in [&mut feedback.takes_any, &mut feedback.gives_any] {
            list.extend(evidence.untyped.iter().map(|row| (row.1,)));
        }
        feedback.same.extend(&self.same);
        let copy = self.copy.clone();
        let gives_any = feedback.gives_any.clone();
        let same = take(&mut feedback.same);
        let mut grouping = filled!(Grouping { copy, gives_any, same });
        grouping.run();
        profile.report_if(is_last, module, &grouping);
        let Grouping { same, parted, .. } = rows_of(grouping);

        let mut classes = Classes::new(count);
        same.iter().for_each(|&(a, b, ..)| classes.join(a, b));
        let groups = classes.roots();
        let group = |var: Var| groups[var.as_u32() as usize];
        let leaders: Vec<Var> = (0..count as u32).map(Var::from_u32).filter(|&var| group(var) == var).collect();
        let rows = |mut classes: Classes| leaders.iter().map(|&var| (var, classes.root(var))).collect();
        let regions = (0..).map(Var::from_u32).zip(&feedback.regions);
        regions.filter(|&(var, &region)| var != region).for_each(|(var, &region)| classes.join(var, region));

        let mut own_votes: Vec<Vote<W>> = evidence.vote.iter().map(|&(a, b, c, d, e)| (group(a), b, c, d, e)).collect();
        let inherited = distinct(feedback.inherits.iter().map(|&(var, ty, weight, why)| (group(var), ty, weight, why)));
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
        profile.report_if(is_last, module, &offsets);
        let Offsets { address, own_frame, mut effective_vote, more_flow, known_content, .. } = rows_of(offsets);

        let edges = [&evidence.flow, &parted, &feedback.flow, &more_flow].into_iter().flatten();
        let mut casts = filled!(Casts {
            types: types(),
            drawn_flow: edges
                .map(|&(a, b, c, d, e)| (group(a), group(b), c, d, e))
                .filter(|edge| edge.0 != edge.1)
                .collect(),
            address,
            own_frame,
            takes_any: distinct(feedback.takes_any.iter().map(|row| (group(row.0),))),
            gives_any: distinct(feedback.gives_any.iter().map(|row| (group(row.0),))),
            expects: distinct(feedback.expects.iter().map(|&(var, ty)| (group(var), ty)))
        });
        casts.run();
        profile.report_if(is_last, module, &casts);
        let Casts { drawn_flow, flow, dropped, address, .. } = rows_of(casts);

        let verdicts = distinct(feedback.verdict.iter().map(|&(var, ty, weight, why)| (group(var), ty, weight, why)));
        effective_vote
            .extend(verdicts.into_iter().map(|(var, ty, weight, why)| (var, ty, weight, Place::NOWHERE.0, why)));
        let mut classes = Classes::new(count);
        flow.iter().for_each(|&(a, b, ..)| classes.join(a, b));
        let mut decide = filled!(Decide {
            types: types(),
            class: rows(classes),
            effective_vote,
            flow,
            object: evidence.object.iter().copied().filter(|row| group(row.1) == row.1).collect(),
            used_as_handle: evidence.used_as_handle.iter().map(|&(site, var, ty)| (site, group(var), ty)).collect()
        });
        decide.run();
        profile.report_if(is_last, module, &decide);

        if let Some(solution) = solution {
            if solution.goal == Goal::Listed {
                let mut support = filled!(Support {
                    types: types(),
                    pointee: decide.pointee.clone(),
                    vote: own_votes.clone(),
                    effective_vote: decide.effective_vote.clone(),
                    drawn_flow: drawn_flow.clone(),
                    flow: decide.flow.clone(),
                    is_nameless: self.nameless.clone(),
                    address
                });
                support.run();
                profile.report(module, &support);
                support.is_contested.iter().for_each(|&(var,)| solution.answers[var].is_contested = true);
                support.is_unanimous.iter().for_each(|&(var,)| solution.answers[var].is_unanimous = true);
            }
            let chosen = Chosen { groups: &groups, pointee: &decide.pointee, content: &known_content };
            self.answer(chosen, feedback, solution);
            solution.is_cut_short = decide.outcome.contains(&(Outcome::OverBudget,));
        }

        own_votes.retain(|vote| !self.is_fixed[vote.0]);
        let generic =
            filled!(Generic { types: types(), drawn_flow, vote: own_votes, pointee: decide.pointee, known_content });
        (Provenance { groups, same, votes: decide.effective_vote, flows: decide.flow, dropped }, generic)
    }

    fn answer(&self, Chosen { groups, pointee, content }: Chosen<'_>, feedback: Feedback<W>, solution: &mut Solution) {
        let answers = &mut solution.answers;
        let group = |var: Var| groups[var.as_u32() as usize];
        let functions: Set<Var> = feedback.function_parts.keys().map(|key| key.0).collect();
        answers.resize(groups.len());
        for (var, &region) in (0..).map(Var::from_u32).zip(&feedback.regions) {
            let answer = &mut answers[group(var)];
            answer.content = answer.content.expand().or(feedback.cells.get(&region).copied()).into();
            answer.function = answer.function.expand().or(functions.get(&region).copied()).into();
        }
        content.iter().for_each(|&(var, inner, _)| answers[var].content = inner.into());
        pointee.iter().for_each(|&(var, ty)| answers[var].pointee = ty.into());
        (0..groups.len() as u32).map(Var::from_u32).for_each(|var| answers[var] = answers[group(var)]);
        self.evidence.object.iter().for_each(|&(_, var, ty)| answers[var].pointee = ty.into());
        solution.function_parts = feedback.function_parts;
    }

    fn learn(
        &self,
        module: &Module<'_>,
        mut generic: Generic<'a, W>,
        provenance: Provenance<W>,
        is_last: bool,
        profile: &Profile<'_>,
    ) -> Feedback<W> {
        generic.group = (0..self.variables as u32).map(Var::from_u32).zip(provenance.groups.iter().copied()).collect();
        generic.flow = provenance.flows;
        generic.holds = self.evidence.holds.clone();
        generic.signature = self.evidence.signature.clone();
        generic.copy.clone_from(&self.copy);
        generic.run();
        profile.report_if(is_last, module, &generic);

        let mut classes = Classes::new(provenance.groups.len());
        generic.agree.iter().for_each(|&(a, b)| classes.join(a, b));
        let mut regions = classes.roots();
        let region = |var: Var| regions[var.as_u32() as usize];
        let mut same = generic.same;
        let mut flow = Vec::new();
        let mut cells = Map::default();
        let mut function_parts = Map::default();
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
        Feedback { takes_any, gives_any, verdict, expects, inherits, same, flow, regions, cells, function_parts }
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
