//! Says why a pointer has its type, which evidence lost, and where that costs a cast.
//!
//! The solver has run with rule names in its last column. The chain is then found by a search
//! from the pointer, breadth-first over the flows that held, to the nearest vote for its type.

use std::collections::VecDeque;
use std::collections::hash_map::{Entry, HashMap};

use super::rewrite::Pointees;
use super::solve::{Provenance, Solution};
use crate::config::question::{MOST_LABELS, Question, Subject};
use crate::datalog::provenance::W;
use crate::datalog::var::Var;
use crate::diagnostic::{Code, Fault};
use crate::ir::{Module, Op, Place, Type, Value, print};
use crate::rules::types::weight::HINT;

pub fn answer(question: &Question, module: &mut Module<'_>, solution: &Solution, provenance: &Provenance<W>) {
    question.is_answered.set(true);
    let Question { subject, ref title, place, .. } = *question;
    let note = |message: String| Fault::new(Code::Explanation, message).at(place);
    let Some(var) = variable(module, solution, subject).filter(|_| subject.is_pointer(module)) else {
        return;
    };
    let ty = subject.ty(module);
    let typed = Pointees::new(solution).complete(&mut module.types, ty, Some(var));
    let explainer = Explainer { module, solution, provenance };
    let mut notes = vec![explainer.chain(note(format!("{title} has type `{}`", explainer.name(typed))), var)];
    // A variable of pointer type is asked about for the sake of the pointer in it.
    let mut inner = var;
    for depth in 1..=2 {
        let answer = solution.answers[inner];
        let holds = answer.pointee.expand().is_some_and(|ty| module.types.is_pointer(module.types.decay(ty)));
        let Some(content) = answer.content.expand().filter(|_| holds) else { break };
        let lead =
            if depth == 1 { format!("the pointer that {title} holds") } else { "the pointer behind that".into() };
        notes.push(explainer.chain(note(format!("{lead} points at `{}`", explainer.pointee(content))), content));
        inner = content;
    }
    notes.extend(explainer.losses(note(format!("some evidence about {title} lost")), [var, inner]));
    notes.extend(explainer.casts(note(format!("{title} meets pointers of other types")), [var, inner]));
    question.notes.borrow_mut().splice(..0, notes);
}

struct Explainer<'e, 'a> {
    module: &'e Module<'a>,
    solution: &'e Solution,
    provenance: &'e Provenance<W>,
}

/// An edge of a search: where it leads, at which instruction, and by which rule.
type Hop = (Var, Value, W);

/// The hops from `start` to the nearest variable that is `wanted`.
fn search(
    edges: impl Iterator<Item = (Var, Var, Value, W)>,
    start: Var,
    wanted: impl Fn(Var) -> bool,
) -> Option<Vec<Hop>> {
    let mut neighbours = HashMap::<Var, Vec<Hop>>::new();
    for (a, b, site, rule) in edges {
        neighbours.entry(a).or_default().push((b, site, rule));
        neighbours.entry(b).or_default().push((a, site, rule));
    }
    let mut came_by = HashMap::from([(start, None)]);
    let mut queue = VecDeque::from([start]);
    while let Some(mut at) = queue.pop_front() {
        if wanted(at) {
            let mut hops = Vec::new();
            while let Some((from, site, rule)) = came_by[&at] {
                hops.push((at, site, rule));
                at = from;
            }
            hops.reverse();
            return Some(hops);
        }
        for &(to, site, rule) in neighbours.get(&at).into_iter().flatten() {
            if let Entry::Vacant(entry) = came_by.entry(to) {
                entry.insert(Some((at, site, rule)));
                queue.push_back(to);
            }
        }
    }
    None
}

impl Explainer<'_, '_> {
    fn name(&self, ty: Type) -> String {
        print::ty(&self.module.types, ty)
    }

    fn shape(&self, var: Var) -> Type {
        self.module.types.decay(self.solution.answers[var].pointee.expand().unwrap_or(Type::I8))
    }

    fn pointee(&self, var: Var) -> String {
        self.name(self.solution.answers[var].pointee.expand().unwrap_or(Type::I8))
    }

    fn place(&self, site: Value) -> Place {
        self.module.values.get(site).map_or(Place::NOWHERE, |data| data.place)
    }

    /// The member of `group` that `site` itself mentions, or else the one that stands for the group.
    fn member(&self, site: Value, group: Var) -> Var {
        let mut values = vec![site];
        if let Some(data) = self.module.values.get(site) {
            data.op.for_each_operand(|operand| values.push(operand));
            if let Op::Call(call) = data.op {
                values
                    .extend(self.module.as_function(call.callee).map_or(&[][..], |callee| self.module[callee].params));
            }
        }
        let mut variables = values.into_iter().filter_map(|value| self.solution.variables.value(value));
        variables.find(|&var| self.provenance.group(var) == group).unwrap_or(group)
    }

    /// Adds the shortest chain from `var` to a vote for its type.
    fn chain(&self, mut note: Fault, var: Var) -> Fault {
        let provenance = self.provenance;
        let shape = self.shape(var);
        let mut votes = HashMap::new();
        for vote in provenance.votes.iter().filter(|vote| self.module.types.decay(vote.1) == shape) {
            let best = votes.entry(vote.0).or_insert(vote);
            *best = if (vote.2, best.3) > (best.2, vote.3) { vote } else { best };
        }
        let held = provenance.flows.iter().filter(|flow| self.shape(flow.0) == shape && self.shape(flow.1) == shape);
        let start = provenance.group(var);
        let Some(hops) = search(held.map(|flow| (flow.0, flow.1, flow.3, flow.4)), start, |at| votes.contains_key(&at))
        else {
            return note.help("nothing says what it points at; give it a type with `--hints`");
        };
        let &(end, ty, _, site, rule) = votes[&hops.last().map_or(start, |hop| hop.0)];
        let mut at = var;
        let mut steps = Vec::new();
        for &(group, site, rule) in hops.iter().chain([&(end, site, rule)]) {
            let exit = self.member(site, provenance.group(at));
            let within = search(provenance.same.iter().copied(), at, |var| var == exit).unwrap_or_default();
            steps.extend(within.into_iter().map(|(_, site, rule)| (site, format!("{rule}: the same variable"))));
            steps.push((site, format!("{rule}: one type on both sides")));
            at = self.member(site, group);
        }
        let hint =
            self.solution.variables.hint_lines.iter().find(|hint| rule == "hint" && provenance.group(hint.0) == end);
        let source = hint.map(|hint| format!(", by line {} of the hints", hint.1)).unwrap_or_default();
        steps.pop();
        steps.push((site, format!("{rule}: it points at `{}`{source}", self.name(ty))));
        for (number, (site, text)) in (1..).zip(steps) {
            note = note.label(self.place(site), format!("{number}. {text}"));
        }
        note
    }

    fn is_about(&self, subjects: [Var; 2], group: Var) -> bool {
        subjects.iter().any(|&var| self.provenance.group(var) == group)
    }

    fn losses(&self, note: Fault, subjects: [Var; 2]) -> Option<Fault> {
        let lost = self.provenance.votes.iter().filter(|&&(group, ty, weight, ..)| {
            weight > HINT && self.is_about(subjects, group) && self.module.types.decay(ty) != self.shape(group)
        });
        let label = |&(_, ty, weight, site, rule): &(Var, Type, u32, Value, W)| {
            (site, format!("{rule} wants `{}`, with weight {weight}", self.name(ty)))
        };
        self.listed(
            note,
            lost.map(label).collect(),
            "each of these gets a cast, which is cheaper than casting the other uses",
        )
    }

    fn casts(&self, note: Fault, subjects: [Var; 2]) -> Option<Fault> {
        let flows =
            self.provenance.flows.iter().filter(|flow| flow.2 > HINT).map(|flow| (flow.0, flow.1, flow.3, flow.4));
        let cut = flows.chain(self.provenance.dropped.iter().copied()).filter(|&(a, b, ..)| {
            (self.is_about(subjects, a) || self.is_about(subjects, b)) && self.shape(a) != self.shape(b)
        });
        let label = |(a, b, site, rule)| {
            (site, format!("{rule}: a cast between pointers to `{}` and `{}`", self.pointee(a), self.pointee(b)))
        };
        self.listed(
            note,
            cut.map(label).collect(),
            "each side has more evidence for its own type than this one cast costs",
        )
    }

    fn listed(&self, note: Fault, mut labels: Vec<(Value, String)>, help: &str) -> Option<Fault> {
        labels.sort_by_key(|label| self.place(label.0));
        labels.dedup();
        let more = labels.len().saturating_sub(MOST_LABELS);
        let note = note.help(if more == 0 { help.into() } else { format!("{help}; there are {more} more") });
        let shown = labels.into_iter().take(MOST_LABELS).collect::<Vec<_>>();
        (!shown.is_empty())
            .then(|| shown.into_iter().fold(note, |note, (site, text)| note.label(self.place(site), text)))
    }
}

/// Lowering may have replaced a value, or copied it by inlining.
fn variable(module: &Module<'_>, solution: &Solution, subject: Subject) -> Option<Var> {
    let variables = &solution.variables;
    match subject {
        Subject::Value(value) => variables
            .value(module.resolve(value))
            .or_else(|| variables.values().find(|&(copy, _)| module[copy].place == Place(value)).map(|found| found.1)),
        Subject::Result(function) => variables.result(function),
        Subject::Field(field) => variables.field(field),
    }
}
