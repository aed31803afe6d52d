//! What users' rules ask of legalization.
//!
//! They see the lowered module, while kernels still have parameters and calls are still calls. What they
//! say of a value is then carried over to all that inlining and splitting make of it.

use cranelift_entity::EntityRef;

use crate::config::profile::Profile;
use crate::datalog::provenance::W;
use crate::datalog::var::Var;
use crate::diagnostic::Result;
use crate::infer::solve::{Gathered, Goal, Input};
use crate::ir::flow::Lists;
use crate::ir::{Function, Map, Module, Op, Place, Type, Value};
use crate::rules::legalize::advice::Spreading;
use crate::rules::types::weight::Weight;

#[derive(Default)]
pub struct Advice {
    /// The types that leave their aggregates, each with the rule that says so.
    pub resources: Vec<(Type, W)>,
    pub not_inlined: Vec<(Function,)>,
    /// Kernels' parameters.
    pub by_address: Vec<Value>,
    votes: Vec<(Subject, (Type, Weight, W))>,
    suppressed: Vec<(Subject, ())>,
}

/// A value, and the place by which its copies are known. Only an instruction has copies.
#[derive(Clone, Copy)]
struct Subject {
    value: Value,
    place: Place,
}

impl Subject {
    fn new(module: &Module<'_>, value: Value) -> Option<Self> {
        let data = module.values.get(value)?;
        let is_instruction = !data.is_constant && !matches!(data.op, Op::Param(_));
        Some(Self { value, place: if is_instruction { data.place } else { Place::NOWHERE } })
    }
}

impl Advice {
    pub fn new(module: &mut Module<'_>, profile: &Profile<'_>) -> Result<Self> {
        if !profile.options.has_own_rules() {
            return Ok(Self::default());
        }
        let input = Input::new(module, Goal::Device, profile)?;
        let spellable = input.spellable(module);
        let module = &*module;
        let Gathered { facts, variables, .. } = input.gather(module, &spellable, profile.options, |_, _| {});
        let callee = |&(site, _): &(Value, W)| match module.values.get(site)?.op {
            Op::Call(call) => module.as_function(call.callee),
            _ => module.as_function(site),
        };
        let not_inlined = facts.not_inlined.iter().filter_map(callee).map(|function| (function,)).collect();
        if profile.target.has_physical_pointers {
            return Ok(Self { resources: facts.resource, not_inlined, ..Self::default() });
        }

        let mut rules = Spreading::default();
        rules.argument = facts.argument;
        rules.result = facts.result;
        rules.received = facts.received;
        rules.advised_flow = facts.flow.iter().map(|row| (row.0, row.1)).collect();
        rules.muted = facts.suppressed.iter().map(|row| (row.0,)).collect();
        rules.advised_vote = facts.vote;
        rules.run();
        profile.report(module, &rules);
        let values = Lists::group(
            variables.count(),
            Vec::from_iter(variables.values()).iter().map(|&(value, var)| (var.index(), value)),
        );
        let subject = |value| Subject::new(module, value);
        let vote = |&(var, ty, weight, _, why): &(Var, _, _, _, _)| {
            values[var.index()].iter().filter_map(move |&value| Some((subject(value)?, (ty, weight, why))))
        };
        Ok(Self {
            resources: facts.resource,
            not_inlined,
            by_address: facts.bound_by_address.iter().map(|row| row.0).collect(),
            votes: rules.advised_vote.iter().flat_map(vote).collect(),
            suppressed: rules.muted.iter().filter_map(|row| Some((subject(row.0)?, ()))).collect(),
        })
    }

    /// Each vote, for each value that now stands for its pointer.
    pub fn votes(&self, module: &Module<'_>) -> Vec<(Value, (Type, Weight, W))> {
        carry_over(module, &self.votes)
    }

    /// The values that now stand for the suppressed sites. A kernel's argument has become a global.
    pub fn suppressed(&self, module: &Module<'_>) -> Vec<(Value,)> {
        let site = |(value, ())| match module.op(value) {
            Op::Descriptor { global, .. } => (module[global].address,),
            _ => (value,),
        };
        carry_over(module, &self.suppressed).into_iter().map(site).collect()
    }
}

/// Each value of `module` that stands for one of `values`, which are those of the module `before`, beside that one.
pub fn successors(
    before: &Module<'_>,
    module: &Module<'_>,
    values: impl Iterator<Item = Value>,
) -> Vec<(Value, Value)> {
    carry_over(module, &Vec::from_iter(values.filter_map(|value| Some((Subject::new(before, value)?, value)))))
}

fn carry_over<T: Copy>(module: &Module<'_>, rows: &[(Subject, T)]) -> Vec<(Value, T)> {
    if rows.is_empty() {
        return Vec::new();
    }
    let mut by_place = Map::<Place, Vec<Value>>::default();
    for (value, data) in module.values.iter().filter(|(_, data)| data.place != Place::NOWHERE) {
        by_place.entry(data.place).or_default().push(value);
    }
    let now = |&(subject, row): &(Subject, T)| {
        let own = module.resolve(subject.value);
        let copies = by_place.get(&subject.place).into_iter().flatten().copied().filter(move |&copy| copy != own);
        copies.chain([own]).map(move |value| (value, row))
    };
    rows.iter().flat_map(now).collect()
}
