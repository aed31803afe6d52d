//! Answers `explain` about legalization: why a value is split, where it may point, and why it has a tag.

use std::cell::RefCell;

use cranelift_entity::EntityRef;

use super::plan::Plan;
use crate::diagnostic::{Code, Fault};
use crate::ir::print::{self, Printer};
use crate::ir::{Cast, Module, Op, Place, Type, Value};
use crate::legalize::advice::Advice;
use crate::legalize::shapes::Shapes;
use crate::rules::legalize::shapes::Shape;
use crate::rules::vulkan::layout::View;
use crate::rules::vulkan::origin::{Kind, Node, Origin};

/// Past this many pieces or origins, the rest go unlisted.
const MOST_LISTED: usize = 8;

/// A question about one value of the input, and the notes that answer it so far.
pub struct Inquiry {
    value: Value,
    title: String,
    /// The value's own type, or that of the object whose address it is.
    ty: Type,
    pub notes: RefCell<Vec<Fault>>,
}

impl Inquiry {
    pub fn new(module: &Module<'_>, value: Value, ty: Type, title: String) -> Self {
        let ty = match module.values.get(value).map(|data| data.op) {
            Some(Op::Alloca { ty, .. }) => ty,
            Some(Op::Global(global)) => module[global].content,
            _ => ty,
        };
        Self { value, title, ty, notes: RefCell::default() }
    }

    fn note(&self, what: String) -> Fault {
        Fault::new(Code::Explanation, format!("{} {what}", self.title)).at(Place(self.value))
    }

    pub fn split(&self, module: &Module<'_>, shapes: &Shapes, advice: &Advice) {
        let delivered = shapes.blocks.get(&self.value).copied();
        let (ty, name) = (delivered.unwrap_or(self.ty), |ty| print::ty(&module.types, ty));
        let reason = match shapes.of(ty) {
            Shape::Simple => return,
            Shape::None => "shape-none: `{}` holds nothing, and vanishes",
            Shape::Tuple => "shape-tuple: `{}` holds only resources, which cannot stay in an aggregate",
            Shape::Pair => "shape-pair: `{}` holds data beside resources, which cannot stay in an aggregate",
        };
        let mut note = self.note("is split".into()).label(Place::NOWHERE, reason.replace("{}", &name(ty)));
        if delivered.is_some() {
            note = note.label(Place::NOWHERE, "implicit-deref: the host binds the pieces of this argument one by one");
        }
        let pieces = module.values.get(self.value).and_then(|_| shapes.pieces(module, ty, self.value).ok());
        for piece in pieces.into_iter().flatten().take(MOST_LISTED) {
            let declared = advice.resources.iter().find(|row| Some(row.0) == piece.resource);
            let reason = declared.map(|&(ty, rule)| format!(", and {rule} makes `{}` a resource", name(ty)));
            let text = format!("the piece at byte {} has type `{}`", piece.offset, name(piece.ty));
            note = note.label(Place::NOWHERE, text + &reason.unwrap_or_default());
        }
        self.notes.borrow_mut().push(note);
    }

    /// Splitting and inlining copy a value, and each copy keeps its place.
    pub(super) fn origins(&self, module: &Module<'_>, plan: &Plan<'_>) {
        if !module.values.is_valid(self.value) {
            return;
        }
        let is_copy = |&value: &Value| value == self.value || module[value].place == Place(self.value);
        let copies = module.values.keys().filter(is_copy).chain([module.resolve(self.value)]);
        let mut nodes: Vec<_> = copies.filter(|&it| plan.graph.has(it)).map(|it| plan.graph.address(it).node).collect();
        nodes.sort_unstable();
        nodes.dedup();
        for node in nodes.into_iter().take(MOST_LISTED) {
            let origins = &plan.real_origins[node.index()];
            let mut note = match plan.tagged.contains(&node) {
                true => {
                    let meeting = module.values.get(plan.graph.nodes[node].value).map_or(Place::NOWHERE, |it| it.place);
                    self.note("carries a tag at run time, and each access switches on it".into())
                        .label(meeting, tag_reason(module, plan, node))
                        .help("a pointer with one possible origin needs no tag; choose between indices where you can")
                }
                false if origins.is_empty() => self.note("points at nothing that can be accessed".into()),
                false => self.note("has one origin, so only its offset is left at run time".into()),
            };
            for &origin in origins.iter().take(MOST_LISTED) {
                let place = module[plan.graph.origins[origin].value].place;
                note = note.label(place, format!("origin-flows: it may point into {}", describe(module, plan, origin)));
            }
            self.notes.borrow_mut().push(note);
        }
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
