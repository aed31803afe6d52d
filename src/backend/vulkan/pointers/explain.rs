//! Says where a pointer may point, why it has a tag, and how that memory is seen and decorated.
//!
//! Each note is a proof: the chain of rules from its conclusion back to the input.

use cranelift_entity::EntityRef;

use super::plan::Plan;
use crate::config::question::{MOST_LABELS, Question};
use crate::datalog::provenance::W;
use crate::diagnostic::{Code, Fault};
use crate::ir::print::{self, Printer};
use crate::ir::{Cast, Map, Module, Op, Place, Value};
use crate::rules::legalize::node::{Node, Origin};
use crate::rules::legalize::proof::Fact;
use crate::rules::vulkan::layout::View;
use crate::rules::vulkan::origin::Kind;

/// A longer proof loses steps from its middle.
const MOST_STEPS: usize = 12;

pub fn answer(question: &Question, module: &Module<'_>, plan: &Plan<'_>) {
    question.is_answered.set(true);
    let proofs = plan.proofs.iter().rev().map(|&(conclusion, premise, rule)| (conclusion, (premise, rule))).collect();
    let prover = Prover { module, plan, proofs };
    let mut described = Vec::new();
    for node in plan.graph.nodes_of(module, question.place.0).into_iter().take(MOST_LABELS) {
        let origins = &plan.real_origins[node.index()];
        question.add(if plan.is_wide(node) {
            question.note("is a 64-bit address at run time")
        } else if plan.tagged.contains(&node) {
            let note = question.note("carries a tag at run time, and each access switches on it");
            let help = "a pointer with one possible origin needs no tag; choose between indices where you can";
            prover.prove(note.help(help), Fact::Tagged(node))
        } else if origins.is_empty() {
            question.note("points at nothing that can be accessed")
        } else {
            question.note("has one origin, so only its offset is left at run time")
        });
        for &origin in origins.iter().take(MOST_LABELS) {
            let note = question.note(&format!("may point into {}", prover.name(origin)));
            question.add(prover.prove(note, Fact::PointsTo(node, origin)));
            if !described.contains(&origin) {
                described.push(origin);
                prover.describe(origin).into_iter().for_each(|note| question.add(note));
            }
        }
    }
}

struct Prover<'p, 'a> {
    module: &'p Module<'a>,
    plan: &'p Plan<'p>,
    /// The first premise and rule of each conclusion.
    proofs: Map<Fact, (Fact, W)>,
}

impl Prover<'_, '_> {
    /// The notes about an origin's view and its decorations.
    fn describe(&self, origin: Origin) -> Vec<Fault> {
        let ty = |ty| print::ty(&self.module.types, ty);
        let advised =
            |array| self.plan.advised.get(&(origin, array)).map(|rule| format!(" by {rule}")).unwrap_or_default();
        let view = self.plan.views[origin].filter(|_| origin != Origin::DEVICE).map(|view| match view {
            View::Typed(array) => format!("is seen as `{}`{}", ty(array), advised(array)),
            View::Units(unit) => format!("is an array of `{}`, as no one type fits", ty(unit)),
            View::Aliased(Some(array)) => {
                format!("is seen as `{}`{}, and as each other type that is accessed", ty(array), advised(array))
            }
            View::Aliased(None) => "has a variable for each type that is accessed".into(),
        });
        let mut claims = Vec::from_iter(view.map(|text| (text, Fact::Viewed(origin))));
        let decorations = self.plan.decorations[origin.index()].iter();
        claims.extend(decorations.map(|&it| (format!("is `{it:?}`"), Fact::Decorated(origin, it))));
        if self.plan.kinds[origin] == Kind::Storage && self.proofs.contains_key(&Fact::Changes(origin)) {
            claims.push(("is not `NonWritable`".into(), Fact::Changes(origin)));
        }
        let note = |(text, fact)| {
            let note = Fault::new(Code::Explanation, format!("{} {text}", self.name(origin)));
            self.prove(note.at(self.place(fact)), fact)
        };
        claims.into_iter().map(note).collect()
    }

    /// Adds the steps from `conclusion` back to the input.
    fn prove(&self, mut note: Fault, mut conclusion: Fact) -> Fault {
        let mut steps = Vec::new();
        while let Some(&(premise, rule)) = self.proofs.get(&conclusion).filter(|_| steps.len() < self.proofs.len()) {
            let place = self.place(if let Fact::At(_) = premise { premise } else { conclusion });
            steps.push((place, format!("{}. {rule}: {}", steps.len() + 1, self.say(conclusion, premise))));
            conclusion = premise;
        }
        if steps.len() > MOST_STEPS {
            steps.drain(MOST_STEPS / 2..steps.len() - MOST_STEPS / 2);
        }
        for (place, text) in steps {
            note = note.label(place, text);
        }
        note
    }

    fn place(&self, fact: Fact) -> Place {
        use Fact::*;
        let graph = &self.plan.graph;
        let value = match fact {
            Given | SeesStores(_) => return Place::NOWHERE,
            At(site) | Carries(site, _) => site,
            PointsTo(node, _) | Offered(node, _) | Tagged(node) => {
                graph.nodes.get(node).map_or(Place::NOWHERE.0, |it| it.value)
            }
            Holds(origin, _)
            | Exposed(origin)
            | Suggested(origin, _)
            | Candidate(origin, _)
            | Misfit(origin)
            | Viewed(origin)
            | Written(origin)
            | Polled(origin)
            | Changes(origin)
            | Decorated(origin, _) => self.value_of(origin),
        };
        self.module.values.get(value).map_or(Place::NOWHERE, |data| data.place)
    }

    /// Where the input first names an origin. The global of a kernel's argument is not in the input.
    fn value_of(&self, origin: Origin) -> Value {
        let graph = &self.plan.graph;
        let root = graph.roots.iter().find(|root| root.1 == origin && origin != Origin::DEVICE);
        root.map_or(Place::NOWHERE.0, |root| graph.nodes[root.0].value)
    }

    fn say(&self, conclusion: Fact, premise: Fact) -> String {
        use Fact::*;
        let name = |origin| self.name(origin);
        let ty = |ty| print::ty(&self.module.types, ty);
        match conclusion {
            Given | At(_) => String::new(),
            PointsTo(_, origin) if premise == Given => format!("here is {}", name(origin)),
            PointsTo(_, origin) => format!("this may point into {}", name(origin)),
            Offered(_, origin) => format!("this may be given a pointer into {}", name(origin)),
            Holds(object, origin) => format!("{} may hold a pointer into {}", name(object), name(origin)),
            Carries(_, origin) => format!("this may copy a pointer into {}", name(origin)),
            Exposed(origin) => format!("the address of {} may be in any integer", name(origin)),
            Tagged(node) => self.tag_reason(node).into(),
            Suggested(_, array) => format!("this speaks for `{}`", ty(array)),
            Candidate(_, array) => format!("`{}` has the most weight", ty(array)),
            Misfit(_) if premise == Given => "no type is suggested that its storage class can lay out".into(),
            Misfit(_) if let Misfit(twin) = premise => {
                format!("it is copied to or from {}, which has lost its type", name(twin))
            }
            Misfit(_) => "this does not land on whole members of its type".into(),
            Viewed(_) if let Candidate(..) = premise => "it keeps that type".into(),
            Viewed(_) => "it has no type of its own".into(),
            Written(origin) => format!("this writes {}", name(origin)),
            Polled(origin) => format!("this expects stores to {} from outside", name(origin)),
            SeesStores(_) => "any buffer without `noalias` may be changed".into(),
            Changes(_) => "its bytes may change during a launch".into(),
            Decorated(_, decoration) => format!("its variables are `{decoration:?}`"),
        }
    }

    fn tag_reason(&self, node: Node) -> &'static str {
        match self.module.values.get(self.plan.graph.nodes[node].value).map(|data| data.op) {
            Some(Op::Descriptor { .. }) => "it carries the index into this array of descriptors",
            Some(Op::Cast { op: Cast::IntToPtr, .. }) => "the integer may be any number, or any of these origins",
            Some(Op::Load { .. }) => "memory may hold null, or any origin that is stored there",
            Some(Op::Param(_)) => "several origins, or an origin and null, are passed here",
            _ => "several origins, or an origin and null, meet here",
        }
    }

    fn name(&self, origin: Origin) -> String {
        let kind = match self.plan.kinds[origin] {
            Kind::Null => "null",
            Kind::Number => "a mere number",
            Kind::Local => "the local variable",
            Kind::Workgroup => "the work-group variable",
            Kind::Storage => "the storage buffer",
            Kind::Device => return "device memory".into(),
            Kind::Uniform => "the uniform buffer",
            Kind::Push => "the push constants",
            Kind::Handle => "the image or sampler",
            Kind::Constant => "the constant",
            Kind::Private | Kind::Program => "the variable",
        };
        let Some(data) = self.plan.graph.origins.get(origin) else { return kind.into() };
        match self.module.names.get(&data.value) {
            _ if data.global().is_some() => format!("{kind} `{}`", Printer::new(self.module).value(data.value)),
            Some(name) => format!("{kind} `%{name}`"),
            None => kind.into(),
        }
    }
}
