//! Gives every pointer one element type.
//!
//! Takes facts and returns a side table; the IR does not change. The rules in `rules/` run as three
//! programs, with unification between them:
//!
//! 1. `evidence` turns instructions into votes and flows, and ena joins what flows.
//! 2. `offsets` reads each byte offset against the struct that its base's class suggests.
//! 3. `decide` picks the types that need the fewest casts.

mod cut;
pub mod storage;
mod table;
pub mod tally;
mod unify;

use std::hash::Hash;

use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;

use self::cut::{Outcome, Term, min_cut};
pub use self::table::{Part, TypeTable};
use self::tally::{any, heaviest, outermost};
use self::unify::Classes;
use crate::facts::{self, Declaration, Var, Variables};
use crate::ir::{Field, Module, Offset, Type, Value};
use crate::rules::weight::{CAST, DECLARED, FIXED, HINT, OBJECT, STEP, Weight};

/// The last column of every piece of evidence: the rule behind it, or nothing when nobody asks.
pub trait Why: Copy + Eq + Hash {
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

ascent::ascent! {
    #![ds(crate::solve::storage::dense)]
    pub(crate) struct Evidence<'a, W: Why>;
    include_source!(crate::rules::schema::schema);
    include_source!(crate::rules::evidence::evidence);
}

ascent::ascent! {
    #![ds(crate::solve::storage::dense)]
    struct Offsets<'a, W: Why>;
    include_source!(crate::rules::offsets::offsets);
}

ascent::ascent! {
    #![ds(crate::solve::storage::dense)]
    struct Decide<'a, W: Why>;
    include_source!(crate::rules::decide::decide);
}

/// What each pointer points at.
pub struct Solution {
    pub variables: Variables,
    pub answers: SecondaryMap<Var, Answer>,
    /// The cut ran out of its budget, so there may be more casts than are needed.
    pub is_cut_short: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Answer {
    /// `None` without evidence. Pointers in it are still opaque.
    pub pointee: PackedOption<Type>,
    /// The variable of those pointers, unless they are a struct's fields, which have their own.
    pub content: PackedOption<Var>,
    /// The pointer is really a handle of this type.
    pub handle: PackedOption<Type>,
}

/// `spellable` tells, for each type, whether the target has it as a pointee.
pub fn solve<W: Why>(module: &Module<'_>, spellable: &[bool], declared: &[(Value, Declaration)]) -> Solution {
    let types = TypeTable::new(&module.types, spellable);
    let mut evidence = Evidence::<W> { types: vec![(types,)], ..Evidence::default() };
    let variables = facts::extract(module, declared, &mut evidence);
    evidence.run();

    let mut classes = Classes::new(variables.count());
    evidence.flow.iter().for_each(|&(a, b, ..)| classes.join(a, b));
    evidence.holds.iter().for_each(|&(pointer, inner, ..)| classes.hold(pointer, inner));

    let Evidence {
        types, field_variable, pointer_object, address, vote, holds, mut flow, object, used_as_handle, ..
    } = evidence;
    let class = classes.rows();
    let mut offsets =
        Offsets { types, field_variable, pointer_object, address, vote, holds, class, ..Offsets::default() };
    offsets.run();

    let Offsets { types, ballot, more_flow, held, content, .. } = offsets;
    more_flow.iter().for_each(|&(a, b, ..)| classes.join(a, b));
    held.iter().for_each(|&(pointer, inner, ..)| classes.hold(pointer, inner));
    flow.extend(more_flow);
    let cells = add_cells(&mut classes, &held, &mut flow);

    let class = classes.rows();
    let mut decide = Decide { types, class, ballot, flow, object, used_as_handle, ..Decide::default() };
    decide.run();

    let mut answers = SecondaryMap::<Var, Answer>::with_capacity(decide.class.len());
    decide.class.iter().for_each(|&(var, root)| answers[var].content = cells[root]);
    content.iter().for_each(|&(var, inner, _)| answers[var].content = inner.into());
    decide.pointee.iter().for_each(|&(var, ty)| answers[var].pointee = ty.into());
    decide.handle.iter().for_each(|&(var, ty)| answers[var].handle = ty.into());
    Solution { variables, answers, is_cut_short: decide.outcome.contains(&(Outcome::OverBudget,)) }
}

/// Gives each class that holds pointers one variable for them all, which flows with each.
fn add_cells<W: Why>(
    classes: &mut Classes,
    held: &[(Var, Var, Value, W)],
    flow: &mut Vec<(Var, Var, Weight, Value, W)>,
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
