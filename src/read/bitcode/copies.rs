//! Recognises a function whose block repeats one that has been read, so that it need not be decoded.
//!
//! Instructions count their operands back from their own numbers, so equal bodies of one type are equal bits.

use super::Decoder;
use super::codes::block;
use super::stream::{Entry, Span};
use crate::ir::{Function, Map, Type};
use crate::read::Demand;
use crate::rules::legalize::identical::{LEAST_INSTRUCTIONS, MOST_COMPARISONS};

/// The long functions that have been read, by their types. A span ends ahead of the orders of use lists, which differ.
pub type Originals = Map<Type, Vec<(Function, Span)>>;

impl Decoder<'_> {
    /// Notes the function that has just been read.
    pub(super) fn note_original(&mut self, function: Function, span: Span) {
        let data = &self.builder[function];
        if self.body.insts.len() >= LEAST_INSTRUCTIONS && data.symbol.metadata.0.is_empty() {
            self.originals.entry(data.signature).or_default().push((function, span));
        }
    }

    /// Whether `copy` repeats an earlier function, and `demand` has made it a call to that.
    pub(super) fn forward(&mut self, copy: Function, span: Span, demand: &dyn Demand) -> bool {
        let Some(originals) = self.originals.get(&self.builder[copy].signature) else { return false };
        let mut originals = originals.iter().rev().take(MOST_COMPARISONS);
        let found = originals.find_map(|&(original, known)| Some((original, self.stream.open_after(span, known)?)));
        let Some((original, mut rest)) = found else { return false };
        loop {
            match rest.next(&mut self.record) {
                Ok(Entry::Block(span)) if span.id == block::USE_LISTS => {}
                Ok(Entry::End) => break,
                _ => return false,
            }
        }
        let module = &mut self.builder.module;
        if !demand.forward(module, copy, original) {
            return false;
        }
        for (known, &param) in module[original].params.iter().zip(module[copy].params) {
            module.names.extend(module.names.get(known).map(|&name| (param, name)));
        }
        true
    }
}
