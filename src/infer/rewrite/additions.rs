//! The instructions that the rewrite adds to a function, until it puts them all in place at once.

use std::mem;

use crate::ir::{Function, Map, Module, Op, Value};

/// Where a new instruction goes, by a value of the input.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Anchor {
    value: Value,
    is_after: bool,
}

#[derive(Default)]
pub struct Additions(Map<Value, Anchor>);

impl Additions {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add_before(&mut self, inst: Value, new: Value) {
        self.0.insert(new, Anchor { value: inst, is_after: false });
    }

    /// `source` may itself be new, or be a parameter or a global.
    pub fn add_after(&mut self, source: Value, new: Value) {
        let anchor = self.0.get(&source).copied().unwrap_or(Anchor { value: source, is_after: true });
        self.0.insert(new, anchor);
    }

    /// Also takes replaced instructions out of their blocks.
    pub fn place(self, module: &mut Module<'_>, function: Function) {
        let mut rows: Vec<(Anchor, Value)> = self.0.into_iter().map(|(new, anchor)| (anchor, new)).collect();
        let is_outside = |value: Value| module[value].is_constant || matches!(module[value].op, Op::Param(_));
        let mut waiting: Vec<Value> = rows.iter().filter(|row| is_outside(row.0.value)).map(|row| row.1).collect();
        waiting.sort_unstable();
        rows.sort_unstable();
        for block in module[function].blocks.clone() {
            let old = mem::take(&mut module[block].insts);
            let mut insts = Vec::with_capacity(old.len());
            for inst in old {
                // Phis, variables and a landing pad must stay together at the top of their block.
                let is_pad = matches!(module[inst].op, Op::Host(host) if host.keyword == "landingpad");
                if !matches!(module[inst].op, Op::Phi(_) | Op::Alloca { count: None, .. }) && !is_pad {
                    insts.append(&mut waiting);
                }
                let beside = rows[rows.partition_point(|row| row.0.value < inst)..].iter();
                for &(anchor, new) in beside.take_while(|row| row.0.value == inst) {
                    if anchor.is_after { waiting.push(new) } else { insts.push(new) }
                }
                insts.extend((!matches!(module[inst].op, Op::Replaced(_))).then_some(inst));
            }
            module[block].insts = insts;
        }
    }
}
