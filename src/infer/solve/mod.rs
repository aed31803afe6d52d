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
pub mod unify;

use std::fmt::Debug;

use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;

use self::unify::Classes;
use super::facts::{self, Declaration, Detail, Variables};
use crate::config::profile::Profile;
use crate::datalog::min_cut::Outcome;
use crate::datalog::program::filled;
use crate::datalog::provenance::Rule;
use crate::datalog::tables::Tables;
use crate::datalog::type_table::TypeTable;
use crate::datalog::var::Var;
use crate::diagnostic::Result;
use crate::diagnostic::SUBJECT;
use crate::diagnostic::{Code, Fault};
use crate::infer::user_rules;
use crate::ir::Set;
use crate::ir::{Map, Module, Type, Value};
use crate::rules::extension::Facts;
use crate::rules::types::decide::Decide;
use crate::rules::types::evidence::Evidence;
use crate::rules::types::offsets::Offsets;
use crate::rules::types::weight::Weight;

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
}

impl Solution {
    pub fn warning(&self) -> Option<Fault> {
        self.is_cut_short.then(|| {
            Fault::new(Code::Limit, "type recovery ran out of its budget, so there may be more casts than are needed")
                .help("the module is correct; `--hints` can settle the pointers that are used at many types")
        })
    }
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
pub struct Provenance<W> {
    /// The variable that stands for each one. Empty where all stand for themselves.
    pub groups: Vec<Var>,
    /// What made the groups.
    pub same: Vec<Link<W>>,
    pub votes: Vec<Vote<W>>,
    pub flows: Vec<Flow<W>>,
    /// The flows that were taken for casts beforehand.
    pub dropped: Vec<Link<W>>,
}

impl<W> Provenance<W> {
    pub fn group(&self, var: Var) -> Var {
        self.groups.get(var.as_u32() as usize).copied().unwrap_or(var)
    }
}

/// Solves `module`, which gains only the types that hints and names mention.
pub fn solve<W: Rule>(module: &mut Module<'_>, goal: Goal, profile: &Profile<'_>) -> Result<(Solution, Provenance<W>)> {
    let options = profile.options;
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
    user_rules::apply(options, &mut facts);
    let answers = Default::default();
    let function_parts = Default::default();
    let mut solution =
        Solution { goal, variables, answers, function_parts, spellable: Vec::new(), is_cut_short: false };
    profile.tables.inspect(|tables| name_variables(tables, module, &solution.variables, &facts));
    profile.tables.inspect(|tables| tables.keep(module, &facts));
    if detail == Detail::Complete {
        facts::drop_repeats(module, &mut facts);
    }
    facts.vote.retain(|vote| spellable.get(vote.1.as_u32() as usize) == Some(&true));
    let provenance = match goal {
        Goal::Device => at_once(module, facts, &mut solution, profile)?,
        Goal::AsWritten => rounds::solve(module, facts, &mut solution, profile),
    };
    if !options.rules.is_empty() {
        let mut facts = gather(module, detail, &declared, &spellable).0;
        facts
            .points_at
            .extend(solution.answers.iter().filter_map(|(var, answer)| Some((var, answer.pointee.expand()?))));
        user_rules::check(module, options, facts)?;
    }
    Ok((Solution { spellable, ..solution }, provenance))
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

fn at_once<W: Rule>(
    module: &Module<'_>,
    mut facts: Facts<'_>,
    solution: &mut Solution,
    profile: &Profile<'_>,
) -> Result<Provenance<W>> {
    let mut evidence = Evidence::<W>::default();
    load!(evidence, facts);
    evidence.run();
    profile.report(module, &evidence);

    let mut classes = Classes::new(solution.variables.count());
    evidence.flow.iter().for_each(|&(a, b, ..)| classes.join(a, b));
    evidence.holds.iter().for_each(|&(pointer, inner, ..)| classes.hold(pointer, inner));

    let Evidence {
        types, field_variable, pointer_object, address, vote, holds, mut flow, object, used_as_handle, ..
    } = evidence;
    let class = classes.rows();
    let mut offsets = filled!(Offsets { types, field_variable, pointer_object, address, vote, holds, class });
    offsets.run();
    profile.report(module, &offsets);

    let Offsets { types, effective_vote, more_flow, held, known_content, .. } = offsets;
    more_flow.iter().for_each(|&(a, b, ..)| classes.join(a, b));
    held.iter().for_each(|&(pointer, inner, ..)| classes.hold(pointer, inner));
    flow.extend(more_flow);
    let cells = add_cells(&mut classes, &held, &mut flow);

    let class = classes.rows();
    let mut decide = filled!(Decide { types, class, effective_vote, flow, object, used_as_handle });
    if !decide.used_as_handle.is_empty() {
        decide.used_as_address = facts::used_as_addresses(module, &solution.variables);
    }
    decide.run();
    profile.report(module, &decide);
    let mixed_up: Set<Value> = decide.mixed_up.iter().map(|row| row.0).collect();
    let mut uses = decide.used_as_address.iter().map(|row| row.0).chain(decide.used_as_handle.iter().map(|row| row.0));
    if let Some(first) = uses.find(|value| mixed_up.contains(value)) {
        let message = format!("{SUBJECT} is used as two kinds of handle, or as a handle and as an address");
        let help = "give images, samplers and events their `target(\"spirv.*\")` types";
        return Err(Fault::new(Code::UnsupportedType, message).at(module[first].place).help(help));
    }

    let answers = &mut solution.answers;
    answers.resize(decide.class.len());
    decide.class.iter().for_each(|&(var, root)| answers[var].content = cells[root]);
    known_content.iter().for_each(|&(var, inner, _)| answers[var].content = inner.into());
    decide.pointee.iter().for_each(|&(var, ty)| answers[var].pointee = ty.into());
    decide.handle.iter().for_each(|&(var, ty)| answers[var].handle = ty.into());
    solution.is_cut_short = decide.outcome.contains(&(Outcome::OverBudget,));
    Ok(Provenance {
        groups: Vec::new(),
        same: Vec::new(),
        votes: decide.effective_vote,
        flows: decide.flow,
        dropped: Vec::new(),
    })
}

/// Gives each class that holds pointers one variable for them all, which flows with each.
fn add_cells<W: Rule>(
    classes: &mut Classes,
    held: &[Flow<W>],
    flow: &mut Vec<Flow<W>>,
) -> SecondaryMap<Var, PackedOption<Var>> {
    let mut cells = SecondaryMap::<Var, PackedOption<Var>>::new();
    for &(pointer, inner, weight, site, why) in held {
        let root = classes.root(pointer);
        let cell = cells[root].expand().unwrap_or_else(|| classes.add_beside(inner));
        cells[root] = cell.into();
        flow.push((cell, inner, weight, site, why));
    }
    cells
}

/// Has `--emit facts` show variables as the pointers that they belong to.
#[cold]
fn name_variables(tables: &Tables, module: &Module<'_>, variables: &Variables, facts: &Facts<'_>) {
    variables.values().for_each(|(value, var)| tables.alias(var, format!("{value:?}")));
    variables.fields().for_each(|(field, var)| tables.alias(var, format!("{field:?}")));
    variables.results().for_each(|(function, var)| tables.alias(var, format!("{:?}:result", module[function].address)));
    facts.pointer_object.iter().for_each(|&(site, _, var)| tables.alias(var, format!("*{site:?}")));
}
