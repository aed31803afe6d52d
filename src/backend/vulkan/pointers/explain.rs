//! Says where a pointer may point, why it has a tag, and how that memory is seen.

use cranelift_entity::EntityRef;

use super::plan::Plan;
use crate::config::question::{MOST_LABELS, Question};
use crate::ir::print::{self, Printer};
use crate::ir::{Cast, Module, Op, Place, Value};
use crate::rules::vulkan::layout::View;
use crate::rules::vulkan::origin::{Kind, Node, Origin};

/// Splitting and inlining copy a value, and each copy keeps its place.
pub fn answer(question: &Question, module: &Module<'_>, plan: &Plan<'_>) {
    question.is_answered.set(true);
    let subject = question.place.0;
    if !module.values.is_valid(subject) {
        return;
    }
    let is_copy = |&value: &Value| value == subject || module[value].place == Place(subject);
    let copies = module.values.keys().filter(is_copy).chain([module.resolve(subject)]);
    let mut nodes: Vec<_> = copies.filter(|&it| plan.graph.has(it)).map(|it| plan.graph.address(it).node).collect();
    nodes.sort_unstable();
    nodes.dedup();
    for node in nodes.into_iter().take(MOST_LABELS) {
        let origins = &plan.real_origins[node.index()];
        let mut note = match plan.tagged.contains(&node) {
            true => {
                let meeting = module.values.get(plan.graph.nodes[node].value).map_or(Place::NOWHERE, |it| it.place);
                question
                    .note("carries a tag at run time, and each access switches on it")
                    .label(meeting, tag_reason(module, plan, node))
                    .help("a pointer with one possible origin needs no tag; choose between indices where you can")
            }
            false if origins.is_empty() => question.note("points at nothing that can be accessed"),
            false => question.note("has one origin, so only its offset is left at run time"),
        };
        for &origin in origins.iter().take(MOST_LABELS) {
            let place = module[plan.graph.origins[origin].value].place;
            note = note.label(place, format!("origin-flows: it may point into {}", describe(module, plan, origin)));
        }
        question.add(note);
    }
}

fn tag_reason(module: &Module<'_>, plan: &Plan<'_>, node: Node) -> &'static str {
    match module.values.get(plan.graph.nodes[node].value).map(|data| data.op) {
        Some(Op::Descriptor { .. }) => "tag: it carries the index into this array of descriptors",
        Some(Op::Cast { op: Cast::IntToPtr, .. }) => "tag: the integer may be any number, or any of these origins",
        Some(Op::Load { .. }) => "tag: memory may hold null, or any origin that is stored there",
        Some(Op::Param(_)) => "tag: several origins, or an origin and null, are passed here",
        _ => "tag: several origins, or an origin and null, meet here",
    }
}

fn describe(module: &Module<'_>, plan: &Plan<'_>, origin: Origin) -> String {
    let (data, name) = (plan.graph.origins[origin], |ty| print::ty(&module.types, ty));
    let kind = match plan.kinds[origin] {
        Kind::Local => "this local variable",
        Kind::Workgroup => "the work-group variable",
        Kind::Storage => "the storage buffer",
        Kind::Uniform => "the uniform buffer",
        Kind::Push => "the push constants",
        Kind::Handle => "the image or sampler",
        Kind::Constant => "the constant",
        Kind::Private | Kind::Program | Kind::Null | Kind::Number => "the variable",
    };
    let symbol = data.global().map(|_| format!(" `{}`", Printer::new(module).value(data.value))).unwrap_or_default();
    let advised = |array| plan.advised.get(&(origin, array)).map(|rule| format!(" by {rule}")).unwrap_or_default();
    let view = match plan.views[origin] {
        Some(View::Typed(ty)) => format!(", which is seen as `{}`{}", name(ty), advised(ty)),
        Some(View::Units(ty)) => format!(", which no one type fits, so that it is an array of `{}`", name(ty)),
        Some(View::Aliased(Some(ty))) => {
            format!(", which is seen as `{}`{}, and as each other type that is accessed", name(ty), advised(ty))
        }
        Some(View::Aliased(None)) => ", which has a variable for each type that is accessed".into(),
        None => String::new(),
    };
    format!("{kind}{symbol}{view}")
}
