//! Gives every pointer one element type.
//!
//! Takes a module and returns a side table; the IR does not change. The rules in `rules/` run as a
//! row of programs, with unification between them:
//!
//! 1. Users' rules, and then `evidence`, turn instructions into votes and flows, and ena joins what flows.
//! 2. `offsets` reads each byte offset against the struct that its base's class suggests.
//! 3. `decide` picks the types that need the fewest casts.
//!
//! That is all for a device. For the program as it is written, [`rounds`] repeats the last two.

mod rounds;
#[cfg(test)]
mod tests;
mod unify;

use std::fmt::Debug;
use std::hash::Hash;

use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;

use self::unify::Classes;
use super::facts::{self, Declaration, Detail, Facts, TypeTable, Var, Variables};
use crate::Options;
use crate::api::extend;
use crate::config::timing::rule_costs;
use crate::datalog::min_cut::Outcome;
use crate::datalog::tables::{Tables, record};
use crate::diagnostic::Result;
use crate::ir::{Map, Module, Type, Value};
use crate::rules::types::weight::{CAST, Weight};
use crate::rules::types::{Decide, Evidence, Offsets, program};

/// The last column of every piece of evidence: the rule behind it, or nothing when nobody asks.
pub trait Why: Copy + Eq + Hash + Debug {
    /// The rule of this name.
    fn rule(name: &'static str) -> Self;
}

impl Why for () {
    fn rule(_: &'static str) {}
}

impl Why for &'static str {
    fn rule(name: &'static str) -> Self {
        name
    }
}

/// What the types are for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// A lowered module, for OpenCL: few casts, soon.
    Device,
    /// The module as it was read, for people and tools: the programmer's own types.
    AsWritten,
}

/// What each pointer points at.
pub struct Solution {
    pub goal: Goal,
    pub variables: Variables,
    pub answers: SecondaryMap<Var, Answer>,
    /// By an answer's `function` and a position, with the result at 0: the variable there.
    pub function_parts: Map<(Var, u32), Var>,
    /// For each type, whether the output has it as a pointee.
    pub spellable: Vec<bool>,
    /// The cut ran out of its budget, so there may be more casts than are needed.
    pub is_cut_short: bool,
    /// What each rule has cost, if the options ask for timings.
    pub rule_costs: Option<String>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Answer {
    /// `None` without evidence. Pointers in it are still opaque.
    pub pointee: PackedOption<Type>,
    /// The variable of those pointers, unless they are a struct's fields, which have their own.
    pub content: PackedOption<Var>,
    /// Where the pointee is a function, its key in [`Solution::function_parts`].
    pub function: PackedOption<Var>,
    /// The pointer is really a handle of this type.
    pub handle: PackedOption<Type>,
}

type Vote<W> = (Var, Type, Weight, Value, W);
type Flow<W> = (Var, Var, Weight, Value, W);
type Link<W> = (Var, Var, Value, W);

/// The evidence that the last decision weighed. Votes and flows name each group by one of its variables.
pub struct Grounds<W> {
    /// The variable that stands for each one. Empty where all stand for themselves.
    pub groups: Vec<Var>,
    /// What made the groups.
    pub same: Vec<Link<W>>,
    pub ballots: Vec<Vote<W>>,
    pub flows: Vec<Flow<W>>,
    /// The flows that were taken for casts beforehand.
    pub dropped: Vec<Link<W>>,
}

impl<W> Grounds<W> {
    pub fn group(&self, var: Var) -> Var {
        self.groups.get(var.as_u32() as usize).copied().unwrap_or(var)
    }
}

/// Solves `module`, which gains only the types that hints and names mention.
pub fn solve<W: Why>(
    module: &mut Module<'_>,
    goal: Goal,
    options: &Options,
    tables: Option<&Tables>,
) -> Result<(Solution, Grounds<W>)> {
    let mut declared = facts::declarations(module, &options.hints, options.limits.nesting)?;
    let spellable = match goal {
        Goal::Device => facts::spellable_in_opencl(&module.types),
        Goal::AsWritten => {
            declared.extend(facts::standard_declarations(module, options.limits.nesting));
            facts::spellable_in_llvm(&module.types)
        }
    };
    let detail = match goal {
        Goal::Device if options.rules.is_empty() => Detail::Distinct,
        Goal::Device => Detail::Complete,
        Goal::AsWritten => Detail::Tagged,
    };
    let module = &*module;
    let (mut facts, variables) = gather(module, detail, &declared, &spellable);
    extend::apply(options, &mut facts);
    let (answers, function_parts) = Default::default();
    let mut solution = Solution {
        goal,
        variables,
        answers,
        function_parts,
        spellable: Vec::new(),
        is_cut_short: false,
        rule_costs: options.timings.then(String::new),
    };
    Tables::name_variables(tables, module, &solution.variables, &facts);
    crate::__with_facts!(record, tables, module, "schema", facts:);
    if detail == Detail::Complete {
        facts::drop_repeats(module, &mut facts);
    }
    facts.vote.retain(|vote| spellable.get(vote.1.as_u32() as usize) == Some(&true));
    let grounds = match goal {
        Goal::Device => at_once(module, facts, &mut solution, tables),
        Goal::AsWritten => rounds::solve(module, facts, &mut solution, tables),
    };
    if !options.rules.is_empty() {
        let mut facts = gather(module, detail, &declared, &spellable).0;
        facts
            .points_at
            .extend(solution.answers.iter().filter_map(|(var, answer)| Some((var, answer.pointee.expand()?))));
        extend::check(module, options, facts)?;
    }
    Ok((Solution { spellable, ..solution }, grounds))
}

pub fn gather<'a>(
    module: &'a Module<'a>,
    detail: Detail,
    declared: &[Declaration],
    spellable: &'a [bool],
) -> (Facts<'a>, Variables) {
    let mut facts = Facts::default();
    facts.types.push((TypeTable::new(&module.types, spellable),));
    let variables = facts::extract(module, declared, detail, &mut facts);
    (facts, variables)
}

/// Moves the facts, and the rows that users' rules have added, into a program that includes the schema.
macro_rules! load {
    ($program:ident, $facts:ident) => {
        crate::__with_facts!(crate::__swap, $program, $facts: types);
        $program.vote.extend($facts.vote.iter().map(|&(a, b, c, d, rule)| (a, b, c, d, W::rule(rule))));
        $program.flow.extend($facts.flow.iter().map(|&(a, b, c, d, rule)| (a, b, c, d, W::rule(rule))));
        $program.holds.extend($facts.holds.iter().map(|&(a, b, c, rule)| (a, b, c, W::rule(rule))));
        $program.suppressed.extend($facts.suppressed.iter().map(|&(site, rule)| (site, W::rule(rule))));
    };
}
use load;

fn at_once<W: Why>(
    module: &Module<'_>,
    mut facts: Facts<'_>,
    solution: &mut Solution,
    tables: Option<&Tables>,
) -> Grounds<W> {
    let mut evidence = Evidence::<W>::default();
    load!(evidence, facts);
    evidence.run();
    evidence.record(tables, module);
    solution.rule_costs.iter_mut().for_each(|text| *text += &rule_costs!(evidence: Evidence<W>));

    let mut classes = Classes::new(solution.variables.count());
    evidence.flow.iter().for_each(|&(a, b, ..)| classes.join(a, b));
    evidence.holds.iter().for_each(|&(pointer, inner, ..)| classes.hold(pointer, inner));

    let Evidence {
        types, field_variable, pointer_object, address, vote, holds, mut flow, object, used_as_handle, ..
    } = evidence;
    let class = classes.rows();
    let mut offsets = program!(Offsets { types, field_variable, pointer_object, address, vote, holds, class });
    offsets.run();
    offsets.record(tables, module);
    solution.rule_costs.iter_mut().for_each(|text| *text += &rule_costs!(offsets: Offsets<W>));

    let Offsets { types, ballot, more_flow, held, content, .. } = offsets;
    more_flow.iter().for_each(|&(a, b, ..)| classes.join(a, b));
    held.iter().for_each(|&(pointer, inner, ..)| classes.hold(pointer, inner));
    flow.extend(more_flow);
    let cells = add_cells(&mut classes, &held, &mut flow);

    let class = classes.rows();
    let mut decide = program!(Decide { types, class, ballot, flow, object, used_as_handle });
    decide.run();
    decide.record(tables, module);
    solution.rule_costs.iter_mut().for_each(|text| *text += &rule_costs!(decide: Decide<W>));

    let answers = &mut solution.answers;
    answers.resize(decide.class.len());
    decide.class.iter().for_each(|&(var, root)| answers[var].content = cells[root]);
    content.iter().for_each(|&(var, inner, _)| answers[var].content = inner.into());
    decide.pointee.iter().for_each(|&(var, ty)| answers[var].pointee = ty.into());
    decide.handle.iter().for_each(|&(var, ty)| answers[var].handle = ty.into());
    solution.is_cut_short = decide.outcome.contains(&(Outcome::OverBudget,));
    Grounds { groups: Vec::new(), same: Vec::new(), ballots: decide.ballot, flows: decide.flow, dropped: Vec::new() }
}

/// Gives each class that holds pointers one variable for them all, which flows with each.
fn add_cells<W: Why>(
    classes: &mut Classes,
    held: &[Link<W>],
    flow: &mut Vec<Flow<W>>,
) -> SecondaryMap<Var, PackedOption<Var>> {
    let mut cells = SecondaryMap::<Var, PackedOption<Var>>::new();
    for &(pointer, inner, site, why) in held {
        let root = classes.root(pointer);
        let cell = cells[root].expand().unwrap_or_else(|| classes.add_beside(inner));
        cells[root] = cell.into();
        flow.push((cell, inner, CAST, site, why));
    }
    cells
}
