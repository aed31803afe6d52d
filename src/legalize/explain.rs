//! Says why a value is split, and into what.

use super::advice::Advice;
use super::shapes::Shapes;
use crate::config::question::{MOST_LABELS, Question};
use crate::ir::{Module, Place, print};
use crate::rules::legalize::shapes::Shape;

pub fn answer(question: &Question, module: &Module<'_>, shapes: &Shapes, advice: &Advice) {
    let delivered = shapes.blocks.get(&question.place.0).copied();
    let (ty, name) = (delivered.unwrap_or(question.content), |ty| print::ty(&module.types, ty));
    let reason = match shapes.of(ty) {
        Shape::Simple => return,
        Shape::None => "shape-none: `{}` holds nothing, and vanishes",
        Shape::Tuple => "shape-tuple: `{}` holds only resources, which cannot stay in an aggregate",
        Shape::Pair => "shape-pair: `{}` holds data beside resources, which cannot stay in an aggregate",
    };
    let mut note = question.note("is split").label(Place::NOWHERE, reason.replace("{}", &name(ty)));
    if delivered.is_some() {
        note = note.label(Place::NOWHERE, "implicit-deref: the host binds the pieces of this argument one by one");
    }
    let pieces = module.values.get(question.place.0).and_then(|_| shapes.pieces(module, ty, question.place.0).ok());
    for piece in pieces.into_iter().flatten().take(MOST_LABELS) {
        let declared = advice.resources.iter().find(|row| Some(row.0) == piece.resource);
        let reason = declared.map(|&(ty, rule)| format!(", and {rule} makes `{}` a resource", name(ty)));
        let text = format!("the piece at byte {} has type `{}`", piece.offset, name(piece.ty));
        note = note.label(Place::NOWHERE, text + &reason.unwrap_or_default());
    }
    question.add(note);
}
