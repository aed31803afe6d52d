//! Gives every pointer one element type.
//!
//! Takes a module and returns a side table; the IR does not change. The rules in `rules/` run as a
//! row of programs, with unification between them:
//!
//! 1. After [`super::structs`], users' rules, and then `evidence`, turn instructions into votes and flows, and ena joins what flows.
//! 2. `offsets` reads each byte offset against the struct that its base's class suggests.
//! 3. `decide` picks the types that need the fewest casts.
//!
//! That is all for a device, unless structs would save it casts. For the program as it is written, [`rounds`] repeats the last two.

mod input;
mod rounds;
#[cfg(test)]
mod tests;
pub mod unify;

use std::fmt::Debug;

use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;

pub use self::input::{Gathered, Input};
use self::unify::Classes;
use super::facts::{self, Detail, Variables};
use crate::config::profile::Profile;
use crate::datalog::min_cut::Outcome;
use crate::datalog::program::filled;
use crate::datalog::provenance::Rule;
use crate::datalog::var::Var;
use crate::diagnostic::Result;
use crate::diagnostic::SUBJECT;
use crate::diagnostic::{Code, Fault};
use crate::infer::supplied;
use crate::infer::user_rules;
use crate::ir::Offset;
use crate::ir::Set;
use crate::ir::{Map, Module, Type, Value};
use crate::rules::extension::Facts;
use crate::rules::types::decide::Decide;
use crate::rules::types::evidence::Evidence;
use crate::rules::types::offsets::Offsets;
use crate::rules::types::payoff::Payoff;
use crate::rules::types::weight::HINT;
use crate::rules::types::weight::Weight;

/// What the types are for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// A lowered module, for OpenCL: few casts, soon.
    Device,
    /// The module as it was read, for people and tools: the programmer's own types.
    AsWritten,
    /// The same, and how far each can be trusted.
    Listed,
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
    /// Where a struct would save casts.
    wants_struct: Set<Var>,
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
    /// Only for [`Goal::Listed`].
    pub is_contested: bool,
    pub is_unanimous: bool,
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

/// What Vulkan has made of a module's pointers, for users' rules to check.
#[derive(Default)]
pub struct Located {
    /// Each pointer with each of its origins.
    pub origins: Vec<(Value, Value)>,
    pub decorations: Vec<(Value, String)>,
    pub addresses: Vec<Value>,
}

/// Solves `module`, which gains only types: those that hints and names mention, and the structs that it has lost.
pub fn solve<W: Rule>(
    module: &mut Module<'_>,
    goal: Goal,
    located: &Located,
    profile: &Profile<'_>,
) -> Result<(Solution, Provenance<W>)> {
    let options = profile.options;
    let mut input = Input::new(module, goal, profile)?;
    let makes_structs = input.take_users_structs(module, options) || goal != Goal::Device;
    if makes_structs {
        let found = input.find_structs(module, profile);
        input.make_structs(module, found);
    }
    let mut solved = solve_once::<W>(module, &input, located, profile)?;
    if !makes_structs && !solved.0.wants_struct.is_empty() {
        input.know_own_structs(module);
        let mut found = input.find_structs(module, profile);
        found.keep_only(|pointer| {
            solved.0.variables.value(pointer).is_some_and(|var| solved.0.wants_struct.contains(&var))
        });
        if !found.is_empty() {
            input.make_structs(module, found);
            let again = solve_once(module, &input, located, profile)?;
            if casts(module, &again) < casts(module, &solved) {
                solved = again;
            } else {
                input.forget_structs();
                solved = solve_once(module, &input, located, profile)?;
            }
        }
    }
    if options.has_own_rules() {
        let results = |facts: &mut _, variables: &_| {
            state_located(located, facts, variables);
            facts.points_at.extend(solved.0.answers.iter().filter_map(|(var, it)| Some((var, it.pointee.expand()?))));
        };
        user_rules::report(module, input.gather(module, &solved.0.spellable, options, results).facts, profile)?;
    }
    Ok(solved)
}

fn state_located<'f>(located: &'f Located, facts: &mut Facts<'f>, variables: &Variables) {
    facts.points_into.extend(located.origins.iter().filter_map(|&(it, origin)| Some((variables.value(it)?, origin))));
    facts.origin_decoration.extend(located.decorations.iter().map(|(origin, name)| (*origin, name.as_str())));
    facts.is_address.extend(located.addresses.iter().map(|&site| (site,)));
}

/// How many votes and flows an answer goes against.
fn casts<W>(module: &Module<'_>, (solution, provenance): &(Solution, Provenance<W>)) -> usize {
    let pointee = |var: Var| solution.answers[var].pointee.expand().unwrap_or(Type::I8);
    let votes = provenance
        .votes
        .iter()
        .filter(|vote| vote.2 > HINT && module.types.nest(pointee(vote.0)).all(|ty| ty != vote.1));
    let flows = provenance.flows.iter().filter(|flow| flow.2 > HINT && pointee(flow.0) != pointee(flow.1));
    votes.count() + flows.count()
}

fn solve_once<W: Rule>(
    module: &Module<'_>,
    input: &Input<'_>,
    located: &Located,
    profile: &Profile<'_>,
) -> Result<(Solution, Provenance<W>)> {
    let goal = input.goal;
    let spellable = input.spellable(module);
    let Gathered { mut facts, variables, supplied } = input.gather(module, &spellable, profile.options, |_, _| {});
    supplied?;
    if let Some(tables) = profile.tables {
        if profile.options.rules.is_empty() {
            facts::details::list(module, &variables, &mut facts);
        }
        state_located(located, &mut facts, &variables);
        tables.change_names(|names| supplied::name_variables(names, module, &variables, &facts));
        tables.keep(module, &facts);
    }
    if input.detail == Detail::Complete {
        facts::drop_repeats(module, &mut facts);
    }
    facts.vote.retain(|vote| spellable.get(vote.1.as_u32() as usize) == Some(&true));
    let mut solution = Solution {
        goal,
        variables,
        answers: SecondaryMap::new(),
        function_parts: Map::default(),
        spellable: Vec::new(),
        is_cut_short: false,
        wants_struct: Set::default(),
    };
    let provenance = match goal {
        Goal::Device => at_once(module, facts, &mut solution, profile)?,
        Goal::AsWritten | Goal::Listed => {
            rounds::solve(module, facts, input.nameless_structs(), &mut solution, profile)
        }
    };
    Ok((Solution { spellable, ..solution }, provenance))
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

    // The braces move the whole program, so that its indices are freed for the next.
    let Evidence {
        types, field_variable, pointer_object, address, vote, holds, mut flow, object, used_as_handle, ..
    } = { evidence };
    let class = classes.rows();
    let mut offsets = filled!(Offsets { types, field_variable, pointer_object, address, vote, holds, class });
    offsets.run();
    profile.report(module, &offsets);

    let Offsets { types, effective_vote, more_flow, held, known_content, address, .. } = { offsets };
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
    solution.wants_struct = wanted_structs(module, &address, &decide.object, &solution.answers, profile);
    Ok(Provenance {
        groups: Vec::new(),
        same: Vec::new(),
        votes: decide.effective_vote,
        flows: decide.flow,
        dropped: Vec::new(),
    })
}

fn wanted_structs(
    module: &Module<'_>,
    addresses: &[(Value, Var, Var, Offset<'_>)],
    objects: &[(Value, Var, Type)],
    answers: &SecondaryMap<Var, Answer>,
    profile: &Profile<'_>,
) -> Set<Var> {
    let types = &module.types;
    let pointee = |var: Var| answers[var].pointee.expand().unwrap_or(Type::I8);
    let offsets = addresses.iter().filter(|row| row.3.source == Type::I8 && row.3.terms.is_empty() && row.3.bytes > 0);
    let offsets = offsets.filter(|row| pointee(row.1) != pointee(row.2) && !types.is_aggregate(pointee(row.1)));
    let mut cast_offset = Vec::from_iter(offsets.map(|row| (row.1, row.3.bytes, pointee(row.2))));
    if cast_offset.len() < 2 {
        return Set::default();
    }
    let objects: Set<Var> = objects.iter().map(|row| row.1).collect();
    cast_offset.retain(|row| !objects.contains(&row.0));
    let indices =
        addresses.iter().filter(|row| row.3.terms.iter().any(|it| it.scale as u64 == types.size(pointee(row.1))));
    let is_indexed = indices.flat_map(|row| [(row.1,), (row.2,)]).collect();
    let mut payoff = filled!(Payoff { cast_offset, is_indexed });
    payoff.run();
    profile.report(module, &payoff);
    payoff.wants_struct.iter().map(|row| row.0).collect()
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
