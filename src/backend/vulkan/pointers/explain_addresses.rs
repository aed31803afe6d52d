//! Says why a buffer is passed by address.

use super::graph::Graph;
use super::refusal::describe;
use crate::config::question::{MOST_LABELS, Question};
use crate::ir::Module;
use crate::rules::vulkan::origins::Origins;

pub fn answer(question: &Question, module: &Module<'_>, graph: &Graph<'_>, origins: &Origins) {
    let nodes = graph.nodes_of(module, question.place.0);
    let is_reached = |origin| nodes.iter().any(|&node| origins.real_origin.contains(&(node, origin)));
    for &(origin,) in origins.by_address.iter().filter(|row| is_reached(row.0)).take(MOST_LABELS) {
        let Some(global) = graph.origins[origin].global() else { continue };
        let mut note =
            question.note(&format!("may point into `{}`, which is passed by address", module[global].symbol.name));
        let mut causes = Vec::from_iter(
            origins.observed.iter().filter(|row| row.0 == origin).map(|row| (module[row.1].place, row.2)),
        );
        causes.sort_unstable();
        causes.dedup();
        if causes.is_empty() {
            note = note.help("one-block: it shares its buffer with variables that are, or the options ask for it");
        }
        for (place, observation) in causes.into_iter().take(MOST_LABELS) {
            let (rule, text) = describe(observation);
            note = note.label(place, format!("{rule}: {text}"));
        }
        question.add(note);
    }
}
